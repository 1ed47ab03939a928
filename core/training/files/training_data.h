#pragma once

#include "core/training/dataset.h"
#include "core/training/files/training_text.h"

namespace attnlab {

/// A Dataset with what it takes to save a model of it.
struct TrainingData : Dataset {
    std::string tokenizerJson;
    std::string origin;       ///< Tells it from other data: the task's name, or a checksum of the lines.
    std::size_t examples = 0; ///< The user's lines or pairs that are trained on; 0 for a toy task.
};

using TrainingDataPtr = std::shared_ptr<const TrainingData>;

/// Throws an Error that lists the tasks, unless the name is one.
TrainingDataPtr taskData(std::string_view task);

/// Holds back a tenth of the different lines (or sources), and at most 500, with all their repeats. The
/// tokenizer is learned from the rest. Throws an Error if there are too few, or if they are not as
/// TrainingText describes them.
TrainingDataPtr textData(TrainingText text, const std::string& name, const StopRequested& stop = {});

/// Dataset::defaults of any such data.
TrainingSettings textDefaults(bool pairs);

} // namespace attnlab
