#pragma once

// Which target, head and row the decoder's steps look at.

#include "ui/lessons/common/choices.h"

namespace attnlab::lessons::decoder {

/// The open checkpoint's decoder, or else the bundled one, on its own translation. One that has no encoder
/// reads the sentence itself, and writes `more` tokens after it.
SelfAttentionRun ownTranslation(Page& page, int more = 0, const Intervention& whatIf = {});
/// The same, or on the target that the user has typed.
SelfAttentionRun anyDecoder(Page& page, int more = 0);
/// The pack's row on the scene's sentence: it, a person's translation, and maybe a word of that and a wrong
/// one.
QStringList knownTranslation(const Page& page);
/// The decoder of `own` on that translation. Nothing if there is none, or a slide of format 1 showed another.
std::optional<SelfAttentionRun> onKnownTranslation(Page& page, const SelfAttentionRun& own);
/// Asks for the same rows again, under a what-if.
Request sameRows(const Page& page, const SelfAttentionRun& stack, const Intervention& whatIf);
/// Runs that request.
TracePtr rerun(Page& page, const SelfAttentionRun& stack, const Intervention& whatIf);

/// The first layer's head that gives most to the token before. Its scores are the same under any mask.
Head backwardHead(const Trace& trace);
/// The cross-attention head that picks out the source's words most clearly.
Head aligningHead(const Trace& trace);
/// The column and row of a strong cross-attention weight between two words, as far out of order as any.
QPoint tellingLink(const Trace& trace, Head head);

/// Where several rows in a run read one key most, as an article and its noun do, the last of them.
int lastOnSameKey(const Matrix& weights, int row);

/// The head last chosen, or else `telling`.
Head currentHead(const Page& page, const SelfAttentionRun& stack, Head telling);
/// The same for self-attention, with one slider through every head of every layer. The footer names it.
Head chooseAnyHead(Page& page, const SelfAttentionRun& stack);
/// Whether a figure that needs no weights also draws one head's, as slides of format 1 always do.
bool showsWeights(Page& page);
/// A slider over the decoder's rows. A walked one keeps its value apart from the others'.
int chooseRow(Page& page, const SelfAttentionRun& stack, int initial, bool walked = false);
/// The same with no slider, starting in the middle: clicks in the figure choose.
int clickedRow(Page& page, const SelfAttentionRun& stack);

/// The probability that one row gives to the token that follows it, as a table of one cell.
Table nextTokenProbability(Page& page, const TracePtr& trace, int row);
/// The same for every row.
Vector nextTokenProbabilities(const Trace& trace);

/// The cross-attention head and row that the pocket steps look at, and the key that it weighs most.
struct PocketReading {
    PocketReading(Page& page, const Trace& trace);

    Head head;
    int row = 0;
    int key = 0;
    Edit nextRow;
    Edit nextHead;
};

QString quotedToken(const Token& token);

} // namespace attnlab::lessons::decoder
