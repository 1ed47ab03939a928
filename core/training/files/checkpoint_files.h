#pragma once

// A trained model as a Hugging Face checkpoint: a decoder alone is a GPT-2, and a translator is a Marian.

#include "core/training/files/training_data.h"
#include "core/training/trainer.h"

namespace attnlab {

struct CheckpointFile {
    std::string name;
    std::string content;
};

constexpr const char* trainingRecordName = "training.json";

/// The data's origin and the settings: two runs with one record are the same run.
std::string trainingRecord(const TrainingData& data, const TrainingSettings& settings);

/// From step to step only model.safetensors differs. config.json, which makes a folder a model, comes last.
std::vector<CheckpointFile> checkpointFiles(const TrainingData& data, const Trainer& trainer);

} // namespace attnlab
