#pragma once

// What the rows of a head's weights have in common.

#include "ui/lessons/common/choices.h"

namespace attnlab::lessons::self_attention {

struct Habit {
    QString description;
    std::function<bool(int query, int key)> holds;
};

/// What holds for the largest weights of more than half of the rows.
Habit habitOf(const SelfAttentionRun& stack, const Matrix& weights);
/// The word that shows the habit best.
int exampleOf(const Habit& habit, const SelfAttentionRun& stack, Matrix weights);

/// For each head, how much its rows give to a single token other than their own or a special one.
Vector focusOfHeads(const SelfAttentionRun& stack, int layer);
/// For each head, the sum of the rows' largest weights that fall on the token before, or on the one after.
Vector plainnessOf(const SelfAttentionRun& stack, int layer);
int plainestLayer(const SelfAttentionRun& stack);

} // namespace attnlab::lessons::self_attention
