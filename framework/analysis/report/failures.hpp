// Failed seeds in a report. reports.hpp has their form for people, and this the one for JSON.
#pragma once

#include "mapstage/survey.hpp"

namespace mapstage::report {

Value::List failures_value(const Failures& failures);

}  // namespace mapstage::report
