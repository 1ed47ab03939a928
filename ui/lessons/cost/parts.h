#pragma once

#include "core/math/cost/sizes.h"
#include "ui/lessons/common/sketch.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::cost {

/// "131,072".
QString groupedDigits(std::int64_t number);
/// "2.1 GB", in powers of 1,000.
QString bytesText(std::int64_t bytes);
std::int64_t powerOfTen(int noughts);

/// A cell for each query and key. One with no colour is hatched.
Sketch pairCells(int tokens, std::function<QColor(int query, int key)> colourOf);

/// A square with the queries' words down its left side and the keys' along its top.
struct WordSquare {
    Node whole;
    Node square;
};

/// `beside` stands to the right of the square, under `besideHeading`.
WordSquare wordSquareOf(const QStringList& words, double cell, Sketch draw, const Node& beside = {},
                        const Node& besideHeading = {});

/// Queries below, and above them the keys and values that they read.
Node sharedHeadsOf(int heads, int keyHeads, QSizeF size);

/// How heads share their keys.
enum class Sharing { None, Grouped, All };
Sharing sharingOf(int heads, int keyHeads);
QString titleOf(Sharing sharing);
QColor colourOf(const Theme& theme, Sharing sharing);

/// A picture over a few lines, each of which follows from the stage before by a factor.
struct Growth {
    Node picture;
    Nodes lines;
    QStringList factors; ///< One for each of the first lines.
};

/// Side by side, with an arrow for each factor. Only the first `shown` are seen.
Node growthOf(const Page& page, const std::vector<Growth>& stages, int shown);

} // namespace attnlab::lessons::cost
