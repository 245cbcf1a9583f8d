# The script behind mapstage_embed.
foreach(name IN LISTS names)
  file(READ ${folder}/${name} hex HEX)
  file(SIZE ${folder}/${name} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${source} "#include \"mapstage/embedded.hpp\"
namespace mapstage {
std::span<const EmbeddedFile> ${function}() {
  static constexpr EmbeddedFile files[] = {\n${entries}  };
  return files;
}
}\n")
