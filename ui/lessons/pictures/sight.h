#pragma once

#include "ui/page/drawing.h"

namespace attnlab::lessons::pictures {

/// A model's run on a picture. Patches count row by row from 0; patch p is token p + 1, after the class
/// token.
struct Sight {
    ModelPtr model;
    TracePtr trace;
    QImage picture; ///< As the model sees it.
    PictureInput input;

    int rows() const { return input.rows(); }
    int columns() const { return input.columns(); }
    int patches() const { return rows() * columns(); }
    /// Its column and row.
    QPoint placeOf(int patch) const { return {patch % columns(), patch / columns()}; }
    QRect pixelsOf(int patch) const {
        return {placeOf(patch) * input.patch, QSize(input.patch, input.patch)};
    }
    /// As shares of the picture's width and height.
    QRectF shareOf(int patch) const;
    /// In widths of a patch.
    double distance(int from, int to) const;
};

/// The open checkpoint or tiny-vit, on the user's picture or a sample. It adds the control and the credit.
Sight look(Page& page, const Intervention& whatIf = {});
/// The same for a step that shows the model and no picture.
Sight lookAtModel(Page& page);
Picture preparedOf(const QImage& picture);
/// The same model on a picture of the size that it reads.
Sight lookAgain(Page& page, const Sight& first, const QImage& picture, const Intervention& whatIf);

/// One with an edge in it, near the middle.
int tellingPatch(const Sight& sight);
/// The one that was clicked, or else `initial`.
int chosenPatch(Page& page, const Sight& sight, int initial);

/// A query's weights on the patches alone.
Vector weightsOnPatches(const Sight& sight, Head head, int query);
/// The last layer's head whose class token gives most to patches with something in them.
Head gatheringHead(const Sight& sight);

/// The best label, in the interface's language if it is a sample's; empty for a model that has none.
QString bestLabel(const Sight& sight);
/// The likeliest labels as bars, or else the class token's last vector.
Node answerOf(Page& page, const Sight& sight, double longestBar = 200);
/// The numbers of that answer, in one row.
Table answerTable(Page& page, const Sight& sight);

} // namespace attnlab::lessons::pictures
