#pragma once

#include "core/formats/imported/labels.h"
#include "core/trace/trace.h"

#include <map>

namespace attnlab {

/// One kind of attention, for one batch item. Its numbers are read a head at a time.
struct ImportedStack {
    AttentionAxes axes;
    std::size_t start = 0; ///< Where the batch item begins.
    NumbersPtr weights;
    NumbersPtr scores; ///< Null, or laid out as the weights are.
    /// If only some heads were saved: their places, in order. The numbers are then just theirs, end to end.
    std::optional<std::vector<int>> saved;
    ImportedLabels labels;
    bool kindGiven = false;   ///< By the array's name, or by the user.
    bool causal = false;      ///< No query has weight on a later key.
    bool mayBeScores = false; ///< The weights are named as scores are, or have negative numbers.
    /// Where the file numbers them otherwise: its name for each layer, or else for each head.
    std::vector<std::string> namesInFile;

    /// Counts heads layer by layer.
    int placeOf(Head head) const { return head.layer * axes.heads.size + head.head; }
    bool holds(Head head) const;
    /// The first `rows` of a head, or all. NaN for one that it doesn't hold.
    Matrix read(const NumberSource& numbers, Head head, std::optional<int> rows = {}) const;
};

/// A Message that owns its pattern, and so can be saved and read back.
struct ImportWarning {
    std::string pattern;
    std::vector<std::string> arguments;
};

/// The part of a file that is shown, and how it was read.
struct ImportedRun {
    std::map<Kind, ImportedStack> stacks;
    std::vector<std::string> written;
    std::string output;

    std::string array;
    ArrayShape shape;
    AxisOrder order;
    bool axesAssumed = false; ///< Another order is as likely, and would show something else.
    int batch = 0;
    int batches = 1;
    std::size_t steps = 0; ///< Of generate(), if they were joined.
    std::vector<ImportWarning> warnings;
};

/// The bytes that these heads' numbers take, leaving out those that the run doesn't hold.
std::size_t bytesOfHeads(const ImportedRun& run, const std::vector<Head>& heads);
/// A compact JSON object with the run, but only these of its heads. The same input gives the same text.
std::string savedJson(const ImportedRun& run, const std::vector<Head>& heads);

} // namespace attnlab
