#include "core/trace/operands.h"

#include <cmath>

namespace attnlab {
namespace {

class AttentionExplainer : public OperandFinder {
public:
    using OperandFinder::OperandFinder;

    Explanation product() const {
        return explained(Operation::Dot,
                         Message("The dot product of this row's query and this column's key."),
                         {rowOf("q", sibling(Stage::Query), row_), rowOf("k", sibling(Stage::Key), column_)});
    }

    Explanation positionBias() const {
        const HeadAttention head = attention();
        const int bucket = head.bucket(row_, column_);
        return explained(
            Operation::Lookup,
            Message("The key's offset from the query, %1, picks row %2 of a learned table, which has "
                    "a column for each head.",
                    column_ - row_, bucket),
            {parameterRow("E", head.rule.bias->table, bucket, site_.head)});
    }

    Explanation score() const {
        const HeadAttention head = attention();
        if (column_ < head.firstSeen(row_) && head.masking() == Masking::Causal)
            return explained(Operation::Masked,
                             Message("This layer sees only the last %1 tokens. The key is before that "
                                     "window, so the mask puts −∞ here.",
                                     *head.rule.window));
        if (column_ > row_ && head.masking() == Masking::Causal)
            return explained(Operation::Masked,
                             Message("The key comes after the query, so the mask puts −∞ here."));
        if (head.isOutOfSight(row_, column_) && head.masking() == Masking::ZeroScore)
            return explained(Operation::Masked, Message("A what-if's wrong mask puts 0 here."));
        if (const std::optional<float> forced = head.forcedScore(row_, column_))
            return byWhatIf(Message("A what-if has set this score."), *forced);

        Explanation sum = explained(Operation::Sum, Message("The dot product as it is, with no scale."),
                                    {sameCellOf("x", sibling(Stage::Products))});
        const long root = std::lround(1 / (head.scale() * head.scale())); // Not dₖ in every model.
        if (head.scale() != 1) {
            sum.operands.push_back(constantOperand("s", head.scale()));
            sum.summary = Message("The dot product, scaled by 1/√%1.", root);
        }
        if (head.rule.bias) {
            sum.operands.push_back(sameCellOf("y", sibling(Stage::PositionBias)));
            sum.summary =
                head.scale() != 1
                    ? Message("The dot product, scaled by 1/√%1, plus a learned bias for the key's offset.",
                              root)
                    : Message("The dot product, with no scale, plus a learned bias for the key's offset.");
        }
        return sum;
    }

    Explanation weight() const {
        const HeadAttention head = attention();
        if (const std::optional<Vector> forced = head.forcedWeights(row_, tape_.rows(sibling(Stage::Key))))
            return byWhatIf(Message("A what-if has set this row's weights."), (*forced)(column_));
        if (head.isOutOfSight(row_, column_) && head.masking() == Masking::ZeroAfterSoftmax)
            return explained(Operation::Masked, Message("A what-if's wrong mask puts 0 here."));
        return explained(Operation::Softmax,
                         Message("Softmax turns the row's scores into weights that sum to 1."),
                         {rowOf("x", sibling(Stage::Scores), row_, column_)});
    }
};

} // namespace

Explanation explainAttention(const Tape& tape, Cell cell) {
    const AttentionExplainer explainer(tape, cell);
    switch (cell.site.stage) {
    case Stage::Products:
        return explainer.product();
    case Stage::PositionBias:
        return explainer.positionBias();
    case Stage::Scores:
        return explainer.score();
    default:
        return explainer.weight();
    }
}

} // namespace attnlab
