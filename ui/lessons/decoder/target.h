#pragma once

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/pieces.h"

namespace attnlab::lessons::decoder {

/// The bundled decoder, on its own translation or on the target that the user has typed.
Stack bundledDecoder(Page& page);
/// The open checkpoint's decoder if it has one, else the bundled one.
Stack anyDecoder(Page& page);
/// Offers a field for the target, and returns the decoder on it.
Stack chooseTarget(Page& page);
/// The same rows again, under a what-if.
TracePtr rerun(Page& page, const Stack& stack, const Intervention& whatIf);

/// The head last chosen, which the footer names.
Head currentHead(Page& page, const Stack& stack, Kind kind);
/// The same, with one slider through every head of every layer.
Head chooseAnyHead(Page& page, const Stack& stack, Kind kind);
/// A slider over the decoder's rows. A walked one keeps its value apart from the others'.
int chooseRow(Page& page, const Stack& stack, int initial, bool walked = false);
/// The same with no slider: clicks in the figure choose.
int clickedRow(Page& page, const Stack& stack, int initial);
Edit showRow(int row);

/// The probability that each row gives to the token that follows it.
Vector nextTokenProbabilities(const Trace& trace);

} // namespace attnlab::lessons::decoder
