#include "ui/lessons/self_attention/habits.h"

#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::self_attention {

Vector focusOfHeads(const SelfAttentionRun& stack, int layer) {
    Vector focus(stack.heads());
    for (int head = 0; head < stack.heads(); ++head) {
        Matrix weights = stack.trace->matrix({stack.kind, Stage::Weights, layer, head});
        weights.diagonal().setZero();
        for (int key = 0; key < stack.length(); ++key)
            if (stack.tokens()[key].special || (key == 0 && stack.kind == Kind::Decoder))
                weights.col(key).setZero();
        focus[head] = weights.rowwise().maxCoeff().mean();
    }
    return focus;
}

Vector plainnessOf(const SelfAttentionRun& stack, int layer) {
    Vector shares(stack.heads());
    for (int head = 0; head < stack.heads(); ++head) {
        const Matrix weights = stack.trace->matrix({stack.kind, Stage::Weights, layer, head});
        Matrix peaks = Matrix::Zero(weights.rows(), weights.cols());
        for (int row = 0; row < weights.rows(); ++row)
            if (const int key = largestAt(weights.row(row));
                !stack.tokens()[key].special && (key > 0 || stack.kind != Kind::Decoder))
                peaks(row, key) = weights(row, key);
        shares[head] = std::max(peaks.diagonal(-1).sum(), peaks.diagonal(1).sum());
    }
    return shares;
}

int plainestLayer(const SelfAttentionRun& stack) {
    Vector shares(stack.trace->layers(stack.kind));
    for (int layer = 0; layer < shares.size(); ++layer)
        shares[layer] = plainnessOf(stack, layer).maxCoeff();
    return largestAt(shares);
}

Habit habitOf(const SelfAttentionRun& stack, const Matrix& weights) {
    std::vector<int> favourites;
    Vector votes = Vector::Zero(weights.cols());
    for (int row = 0; row < weights.rows(); ++row)
        ++votes[favourites.emplace_back(largestAt(weights.row(row)))];
    const int popular = largestAt(votes);
    for (const Habit& habit :
         {Habit{i18n("Most tokens here attend hardest to %1.", stack.quoted(popular)),
                [=](int, int key) { return key == popular; }},
          Habit{i18n("Most tokens here attend hardest to themselves."),
                [](int query, int key) { return key == query; }},
          Habit{i18n("Most tokens here attend hardest to the one just before (the first has none)."),
                [](int query, int key) { return key == query - 1; }},
          Habit{i18n("Most tokens here attend hardest to the one just after."),
                [](int query, int key) { return key == query + 1; }},
          Habit{i18n("Most tokens here attend hardest one or two places back."),
                [](int query, int key) { return key < query && key >= query - 2; }},
          Habit{i18n("Most tokens here attend hardest to an earlier one."),
                [](int query, int key) { return key < query; }},
          Habit{i18n("Most tokens here attend hardest to a later one."),
                [](int query, int key) { return key > query; }}}) {
        int rows = 0;
        for (int row = 0; row < weights.rows(); ++row)
            rows += habit.holds(row, favourites[row]) ? 1 : 0;
        if (2 * rows > weights.rows())
            return habit;
    }
    return {i18n("Here different tokens attend to different places."), [](int, int) { return true; }};
}

int exampleOf(const Habit& habit, const SelfAttentionRun& stack, Matrix weights) {
    const auto isWord = [&](int token) {
        return std::ranges::any_of(asText(stack.tokens()[token].text),
                                   [](QChar c) { return c.isLetterOrNumber(); });
    };
    for (int row = 0; row < weights.rows(); ++row)
        for (int key = 0; key < weights.cols(); ++key)
            weights(row, key) *=
                (habit.holds(row, key) ? 1 : 0.001F) * (isWord(row) && isWord(key) ? 1 : 0.1F);
    return strongestLink(weights, *stack.trace, stack.kind).y();
}

} // namespace attnlab::lessons::self_attention
