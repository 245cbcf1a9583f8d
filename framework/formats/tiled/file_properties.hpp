// Properties of the type `file`, whose paths Tiled counts from the file that they stand in. A map
// keeps them as they came, so that its hash is the same wherever its files lie. The file that a row
// of the layer `drawn` came from, its origin, is the Location of its `xml`, which no hash covers.
#pragma once

#include "tiled/element.hpp"

namespace mapstage::tiled {

/// Whether `element`, or anything in it, has such a property with a relative path.
bool names_files(Node element);

/// The path by which the file `target` names what the file `origin` calls `path`. An empty
/// `target` is a stream, which counts from the working folder. With no origin, the path stays.
std::string moved_path(const std::string& path, const std::string& origin,
                       const std::string& target);
/// The same for the properties of `element` and all in it.
void move_files(Node element, const std::string& origin, const std::string& target);
/// For the content of a file that another calls `name`, and takes in. Only the text of the paths
/// counts, and not where the files are.
void take_in_files(Node element, std::string_view name);

/// The `xml` of a row. An empty `origin` is none.
Value xml_from(Node element, const std::string& origin);
std::string origin_of(const Value& xml);

/// In a JSON map, a row's origin is its key `from`, which leads there from the map's file.
Properties with_origin(Properties row, const std::string& json_path);
void take_origin(Properties& row, const std::string& json_path);

}  // namespace mapstage::tiled
