#pragma once

#include "core/formats/arrays/npy.h"
#include "core/formats/arrays/zip.h"
#include "core/trace/trace.h"

#include <string>
#include <vector>

namespace attnlab {

/// Every digit of every number, in UTF-8 with the mark that Excel needs. Either list of labels may be empty.
std::string toCsv(const Matrix& matrix, const std::vector<std::string>& rowLabels,
                  const std::vector<std::string>& columnLabels);

/// For more dimensions, npy.h has toNpy(NamedArray).
std::string toNpy(const Matrix& matrix);

/// Every attention matrix of a run, with its tokens; docs/formats.md lists the arrays.
std::string traceNpz(const Trace& trace);

} // namespace attnlab
