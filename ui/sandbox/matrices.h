#pragma once

#include "core/formats/attend_file.h"
#include "ui/scene/scene.h"

#include <QList>

namespace attnlab::sandbox {

constexpr const char* stepId = "sandbox/attention";

/// The Sandbox keeps a whole `attend` file in the Scene. Without one it shows the first preset.
AttendInput inputOf(const Scene& scene);
/// Goes to the Sandbox with these matrices.
Edit open(const AttendInput& input);
Edit change(std::function<void(AttendInput&)> edit);

struct Preset {
    QString title;
    const char* json;
};

QList<Preset> presets();

/// The lengths that the matrices share.
enum Dimension { Queries, Keys, Width, KeyWidth, ValueWidth, OutputWidth, One };

struct MatrixSlot {
    const char* name;
    PreciseMatrix AttendInput::*matrix;
    Dimension rows;
    Dimension columns;
};

/// All that an `attend` file can hold; those it doesn't use are empty.
const QList<MatrixSlot>& matrixSlots();

int lengthOf(const AttendInput& input, Dimension dimension);
/// Crops or pads with zeros every matrix that has this length, so that they still fit together.
void setLength(AttendInput& input, Dimension dimension, int length);
/// Between X with projections and plain Q, K, V, keeping Q, K and V the same where that is possible.
void setProjecting(AttendInput& input, bool projecting);
/// Writes a block of numbers at a cell, growing the matrix to hold it. At the corner, a block replaces it.
void paste(AttendInput& input, const MatrixSlot& slot, int row, int column, const PreciseMatrix& block);

} // namespace attnlab::sandbox
