#include "core/trace/explain.h"

#include "core/trace/operands.h"
#include "core/trace/recorded_trace.h"
#include "core/trace/working.h"

#include <algorithm>
#include <array>

namespace attnlab {
namespace {

Explanation givenNumber() {
    return explained(Operation::Given, Message("This number was given, not computed."));
}

Message projectionSummary(Stage stage, Nonlinearity function) {
    if (stage == Stage::Logits)
        return Message("The row's last vector times the output layer's column for this token.");
    if (stage == Stage::ClassLogits)
        return Message("The row times the classifier's column for this label.");
    if (function == Nonlinearity::Identity)
        return Message("The token's row times one column of a weight matrix.");
    return Message("The token's row times one column of a weight matrix, through a nonlinear function.");
}

/// Finds one cell's operands from the recipe of its matrix.
class Explainer : public OperandFinder {
public:
    using OperandFinder::OperandFinder;

    Explanation explain() const {
        Explanation explanation = unpatched();
        const bool hidden = hasKeyColumns(site_.stage) && attention().isOutOfSight(row_, column_) &&
                            attention().hidesKeys(site_.stage);
        const std::optional<PatchEffect> effect = tape_.patchesOf(site_).effectOn(row_, column_);
        if (!effect || hidden)
            return explanation;
        const bool hasFormula =
            explanation.operation != Operation::Given && explanation.operation != Operation::WhatIf;
        if (!effect->factor || !hasFormula)
            return byWhatIf(effect->summary, tape_.row(site_, row_)(column_));
        explanation.summary = effect->summary;
        explanation.operands.push_back(constantOperand("λ", *effect->factor));
        return explanation;
    }

private:
    Explanation unpatched() const {
        if (hasKeyColumns(site_.stage))
            return explainAttention(tape_, {site_, row_, column_});
        if (site_.stage == Stage::Logits)
            return from(*tape_.output);
        if (site_.stage == Stage::Probabilities)
            return probability();
        return std::visit([&](const auto& recipe) { return from(recipe); }, tape_.entry(site_).recipe);
    }

    Explanation probability() const {
        Explanation softmax = explained(
            Operation::Softmax, Message("Softmax turns the row's logits into probabilities that sum to 1."),
            {rowOf("x", sibling(Stage::Logits), row_, column_)});
        if (tape_.whatIf.temperature != 1)
            softmax.operands.push_back(constantOperand("T", tape_.whatIf.temperature));
        return softmax;
    }

    Explanation from(const recipe::Given&) const {
        return site_.stage == Stage::Pixels ? pixel() : givenNumber();
    }

    Explanation from(const recipe::EmbeddedPatches& patches) const {
        return row_ == 0 ? from(recipe::Lookup{patches.classToken, {0}}) : from(patches.projection);
    }

    Explanation from(const recipe::Interpolated& positions) const {
        return row_ == 0 ? from(recipe::Lookup{positions.table, {0}}) : interpolated(positions);
    }

    Explanation from(const recipe::Pooled& pooling) const { return pooled(pooling.input); }

    Explanation from(const recipe::Softmax& softmax) const {
        return explained(Operation::Softmax,
                         Message("Softmax turns the row's logits into probabilities that sum to 1."),
                         {rowOf("x", softmax.input, row_, column_)});
    }

    Explanation from(const recipe::Lookup& lookup) const {
        return explained(Operation::Lookup,
                         Message("Row %1, column %2 of a learned table.", lookup.rows[row_], column_),
                         {parameterRow("E", lookup.table, lookup.rows[row_], column_)});
    }

    Explanation from(const recipe::Sinusoids& sinusoids) const {
        const bool interleaved = sinusoids.layout == SinusoidLayout::Interleaved;
        const int sines = (tape_.columnsOf(site_).second + 1) / 2;
        const int pair = interleaved ? column_ / 2 : column_ % sines;
        const bool isSine = interleaved ? column_ % 2 == 0 : column_ < sines;
        return explained(isSine ? Operation::Sine : Operation::Cosine,
                         Message("Position %1 on the wave of pair %2. Nothing here is learned.", row_, pair),
                         {constantOperand("t", row_), constantOperand("i", pair),
                          constantOperand("d", tape_.columnsOf(site_).second),
                          constantOperand("base", 10000)});
    }

    Explanation from(const recipe::Sum& sum) const {
        Explanation result = explained(Operation::Sum, sumSummary(sum));
        for (std::size_t i = 0; i < sum.terms.size(); ++i)
            result.operands.push_back(sameCellOf(std::array{"x", "y", "z"}.at(i), sum.terms[i]));
        if (sum.scale != 1)
            result.operands.push_back(constantOperand("s", sum.scale));
        return result;
    }

    /// Whether the feed-forward layer's norm reads neither its residual nor what that adds to.
    bool isBesideAttention(const recipe::Sum& sum) const {
        const Site read =
            std::get<recipe::Normalised>(tape_.entry(sibling(Stage::FeedForwardNorm)).recipe).input;
        return read != site_ && read != sum.terms.front();
    }

    Message sumSummary(const recipe::Sum& sum) const {
        const bool alone = sum.terms.size() == 1;
        if (site_.stage == Stage::FeedForwardResidual && !alone && isBesideAttention(sum))
            return Message("The block's input with attention's output, plus the feed-forward output. The two "
                           "sublayers run side by side, on the same input.");
        if (site_.stage == Stage::AttentionResidual || site_.stage == Stage::FeedForwardResidual)
            return alone ? Message("A what-if has cut the residual: only the sublayer's output is left.")
                         : Message("The sublayer's input plus its output.");
        if (sum.terms.size() == 3)
            return Message("The token's embedding plus the vectors of its position and its segment.");
        if (sum.scale != 1)
            return alone ? Message("The token's embedding times √d.")
                         : Message("The token's embedding times √d, plus its position's vector.");
        return alone ? Message("The token's embedding as it is: positions come in later, in attention.")
                     : Message("The token's embedding plus its position's vector.");
    }

    Explanation from(const recipe::Join& join) const {
        int column = column_;
        auto part = join.parts.begin();
        for (; column >= tape_.columnsOf(*part).second; ++part)
            column -= tape_.columnsOf(*part).second;
        return explained(Operation::Copy,
                         join.parts.size() == 1 ? Message("The same number, in a new role.")
                                                : Message("Vectors are set side by side; no number changes."),
                         {cellOf("x", *part, row_, column)});
    }

    Explanation from(const recipe::LastRow& last) const {
        return explained(Operation::Copy, Message("The decoder starts from the encoder's last state."),
                         {cellOf("x", last.input, tape_.rows(last.input) - 1, column_)});
    }

    Explanation from(const recipe::Projection& projection) const {
        const int column = projection.layer.columnOf(
            column_ + (site_.stage == Stage::Logits ? 0 : tape_.columnsOf(site_).first));
        Explanation dot = explained(
            Operation::Dot, projectionSummary(site_.stage, projection.function),
            {rowOf("x", projection.input, row_), parameterColumn("w", projection.layer.weight, column)},
            projection.function);
        if (projection.layer.bias)
            dot.operands.push_back(parameterEntry("b", projection.layer.bias, 0, column));
        if (projection.layer.gain) {
            dot.operands.push_back(parameterEntry("γ", projection.layer.gain, 0, column));
            dot.summary =
                Message("The token's row times one column of a weight matrix, then a learned gain.");
        }
        if (projection.scale != 1)
            dot.operands.push_back(constantOperand("s", projection.scale));
        return dot;
    }

    Explanation from(const recipe::Normalised& normalised) const {
        const Norm& norm = normalised.norm;
        const Site input = hasHead(site_.stage) ? sibling(normalised.input.stage) : normalised.input;
        std::vector operands{rowOf("x", input, row_, column_), parameterEntry("γ", norm.gain, 0, column_),
                             constantOperand("ε", norm.epsilon)};
        if (!norm.shift)
            return explained(
                norm.gainFromOne ? Operation::RmsNormFromOne : Operation::RmsNorm,
                Message("The row is divided by its root mean square, then given a learned gain."), operands);
        operands.push_back(parameterEntry("β", norm.shift, 0, column_));
        return explained(
            Operation::LayerNorm,
            Message("The row is brought to mean 0 and variance 1, then given a learned gain and shift."),
            operands);
    }

    Explanation from(const recipe::Activated& activated) const {
        Explanation result = explained(Operation::Activation, Message("A nonlinear function of one number."),
                                       {sameCellOf("x", activated.input)}, activated.function);
        if (activated.factor) {
            result.operands.push_back(sameCellOf("u", *activated.factor));
            result.summary = Message("The gate, through a nonlinear function, times the widened number.");
        }
        return result;
    }

    Explanation from(const recipe::Rotated& rotated) const {
        const auto pairs = static_cast<int>(rotated.speeds.size());
        const int partner = (column_ + pairs) % (2 * pairs);
        const Site input = sibling(rotated.input.stage);
        if (column_ >= 2 * pairs)
            return explained(
                Operation::Copy,
                Message("Only a head's first %1 columns turn with the position; this one stays as it is.",
                        2 * pairs),
                {sameCellOf("x", input)});
        return explained(
            Operation::Rotation,
            tape_.whatIf.withoutPositions(site_.kind)
                ? Message("A what-if has switched the positions off.")
                : Message("Columns %1 and %2 turn together, by an angle that grows with the position.",
                          column_, partner),
            {sameCellOf("x", input), cellOf("y", input, row_, partner),
             constantOperand("ω", rotated.speeds[column_ % pairs]), constantOperand("t", row_),
             constantOperand("sign", column_ < pairs ? -1 : 1)});
    }

    Explanation from(const recipe::Blend&) const {
        return explained(Operation::Dot, Message("Each key's value times its weight, summed."),
                         {rowOf("a", sibling(Stage::Weights), row_), columnOf("v", sibling(Stage::Value))});
    }

    Operand stateBefore(const recipe::Recurrence& recurrence) const {
        if (row_ > 0)
            return rowOf("h", sibling(Stage::State), row_ - 1);
        if (recurrence.handover)
            return rowOf("h", *recurrence.handover, 0);
        return {.symbol = "h", .values = std::vector<float>(tape_.columnsOf(site_).second)};
    }

    Explanation from(const recipe::Recurrence& recurrence) const {
        const Operand h = stateBefore(recurrence);
        if (site_.stage == Stage::State)
            return explained(
                Operation::GruState, Message("The update gate mixes the candidate with the state before it."),
                {sameCellOf("z", sibling(Stage::UpdateGate)), sameCellOf("n", sibling(Stage::CandidateState)),
                 h.cells.empty() ? constantOperand("h", 0) : sameColumnOf(h)});

        const int block = site_.stage == Stage::ResetGate ? 0 : site_.stage == Stage::UpdateGate ? 1 : 2;
        const int column = block * static_cast<int>(h.values.size()) + column_;
        const Gru& gru = recurrence.gru;
        Explanation gate = explained(
            Operation::GruGate, Message("A gate between 0 and 1, from the token and the state before it."),
            {rowOf("x", recurrence.input, row_), parameterColumn("w", gru.input.weight, column),
             parameterEntry("b", gru.input.bias, 0, column), h,
             parameterColumn("u", gru.state.weight, column), parameterEntry("c", gru.state.bias, 0, column)},
            Nonlinearity::Sigmoid);
        if (site_.stage == Stage::CandidateState) {
            gate.operands.push_back(sameCellOf("r", sibling(Stage::ResetGate)));
            gate.function = Nonlinearity::Tanh;
            gate.summary =
                Message("A new state, from the token and what the reset gate lets through of the old one.");
        }
        return gate;
    }

    Operand sameColumnOf(const Operand& strip) const {
        return {strip.symbol, Operand::Origin::Trace, {strip.values[column_]}, -1, {strip.cells[column_]}};
    }
};

} // namespace

const Operand* Explanation::operand(std::string_view symbol) const {
    const auto found = std::ranges::find(operands, symbol, &Operand::symbol);
    return found == operands.end() ? nullptr : &*found;
}

Explanation explain(const Trace& trace, Cell cell) {
    const Vector row = trace.row(cell.site, cell.row);
    if (cell.column < 0 || cell.column >= row.size())
        throw Error("There is no column %1: the columns are 0 to %2.", cell.column, row.size() - 1);
    const auto* recorded = dynamic_cast<const RecordedTrace*>(&trace);
    Explanation explanation =
        recorded != nullptr ? Explainer(recorded->record().tape, cell).explain() : givenNumber();
    explanation.cell = cell;
    explanation.result = row(cell.column);
    addWorking(explanation);
    return explanation;
}

} // namespace attnlab
