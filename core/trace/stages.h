#pragma once

#include "core/error.h"
#include "core/trace/address.h"

#include <span>

namespace attnlab {

/// What holds for a Stage in every model that has it.
struct StageInfo {
    enum class Place {
        InStack,       ///< Once in an Encoder or a Decoder: layer and head are 0.
        InFeedForward, ///< Once in each of their layers.
        InAttention,   ///< Once in each layer of any Kind.
        InHead,
    };
    enum class Axis {
        Queries,    ///< The tokens of Trace::queries.
        Keys,       ///< Those of Trace::keys.
        One,        ///< A single row.
        Features,   ///< The numbers of a vector.
        Words,      ///< The vocabulary.
        Classified, ///< What a classifier labels: the first token, or each of them.
        Labels,     ///< A classifier's.
    };

    Stage stage;
    std::string_view name; ///< In files and on the command line.
    Message title;
    Place place;
    Axis rows;
    Axis columns;
};

/// In the order in which a model of the 2017 paper's kind computes them.
std::span<const StageInfo> allStages();
const StageInfo& infoOf(Stage stage);

inline bool hasLayer(Stage stage) {
    return infoOf(stage).place != StageInfo::Place::InStack;
}

inline bool hasHead(Stage stage) {
    return infoOf(stage).place == StageInfo::Place::InHead;
}

inline bool hasKeyRows(Stage stage) {
    return infoOf(stage).rows == StageInfo::Axis::Keys;
}

inline bool hasKeyColumns(Stage stage) {
    return infoOf(stage).columns == StageInfo::Axis::Keys;
}

inline bool hasWordColumns(Stage stage) {
    return infoOf(stage).columns == StageInfo::Axis::Words;
}

inline bool hasClassifiedRows(Stage stage) {
    return infoOf(stage).rows == StageInfo::Axis::Classified;
}

inline bool hasLabelColumns(Stage stage) {
    return infoOf(stage).columns == StageInfo::Axis::Labels;
}

} // namespace attnlab
