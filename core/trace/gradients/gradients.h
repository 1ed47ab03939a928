#pragma once

#include "core/trace/tape.h"

#include <map>
#include <set>

namespace attnlab {

/// ∂cell/∂site for each of the sites: how fast one number of a run changes with each number of a matrix, as
/// the trace shows it, after its what-ifs. Heads that share their keys and values share those gradients.
/// Throws an Error if the run lacks the cell or a site, if the cell is one of attention's tokens × tokens or
/// a word's probability, or if the numbers overflow.
std::map<Site, Matrix> gradientsOf(const Tape& tape, Cell cell, const std::set<Site>& sites,
                                   const StopRequested& stop = {});

} // namespace attnlab
