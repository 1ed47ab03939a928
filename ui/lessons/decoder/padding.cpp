// The padding mask, on the sentence as it would lie in a batch with a longer one.

#include "core/math/attention.h"
#include "core/trace/analysis.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// −∞ for every score whose key is a source token from `length` on.
Intervention hidingPadding(const Trace& trace, int length, int padded, int maxRows) {
    Intervention whatIf;
    for (const Kind kind : {Kind::Encoder, Kind::Cross})
        for (const Head head : headsOf(trace, kind))
            for (int row = 0; row < (kind == Kind::Encoder ? padded : maxRows); ++row)
                for (int column = length; column < padded; ++column)
                    whatIf.scores.push_back({head, row, column, -INFINITY});
    return whatIf;
}

/// The sentence followed by `pads` fillers, which are masked or not. The mask is how the model is meant to
/// run, so neither gets a what-if's badge.
TracePtr paddedRun(const Page& page, const SelfAttentionRun& stack, int pads, bool masked) {
    const int length = stack.length();
    Request request{.sourceIds = std::vector<int>(length + pads, paddingOf(*stack.model).id)};
    std::ranges::transform(stack.tokens(), request.sourceIds->begin(), &Token::id);
    if (masked)
        request.intervention = hidingPadding(*stack.trace, length, length + pads,
                                             static_cast<int>(stack.trace->written().size()));
    return stack.model->run(request, page.stop());
}

/// For each row, high where one word stands out and yet the filler would take much.
Vector harmOfPadding(const Trace& trace, Head head, int pads) {
    const Matrix scores = trace.matrix(siteOf(head, Stage::Products)) * trace.scale(Kind::Cross);
    const auto length = scores.cols() - pads;
    // The last two tokens are a full stop and the end mark.
    const Vector peak = softmax(Matrix(scores.leftCols(length)))
                            .leftCols(std::max<Eigen::Index>(1, length - 2))
                            .rowwise()
                            .maxCoeff();
    const Vector taken = softmax(scores).rightCols(pads).rowwise().sum();
    return peak.cwiseMin(0.7F).cwiseProduct(taken.cwiseMin(0.7F));
}

/// Judged on a fixed amount of padding, so that the head stays as the slider moves.
Head mostHarmedHead(const Page& page, const SelfAttentionRun& stack) {
    const int pads = std::min(3, stack.model->info().maxTokens - stack.length());
    const TracePtr trace = paddedRun(page, stack, pads, true);
    return std::ranges::max(headsOf(*trace, Kind::Cross), {},
                            [&](Head head) { return harmOfPadding(*trace, head, pads).maxCoeff(); });
}

/// One of the pack's sentences that has `length` tokens; none if it has no such.
std::vector<Token> sentenceOf(const Page& page, const Model& model, int length) {
    for (const QStringList& row : page.pack().lessonExamples.value("decoder/padding"))
        for (const QString& text : row)
            if (auto tokens = model.sourceTokenizer().encodeInput(text.toStdString(), {});
                std::ssize(tokens) == length)
                return tokens;
    return {};
}

/// How many rows both runs reach by the same words.
int sharedRows(const Trace& open, const Trace& hidden) {
    const auto ids = idsOf(open.queries(Kind::Decoder));
    return static_cast<int>(std::ranges::mismatch(ids, idsOf(hidden.queries(Kind::Decoder))).in1 -
                            ids.begin());
}

} // namespace

void padding(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anySelfAttention(page);
    const int length = stack.length();
    constexpr int mostPads = 64; // Each is a what-if for every row of every head.
    const int pads =
        page.control(controls::pads, {.high = std::min(mostPads, stack.model->info().maxTokens - length)});
    const bool masks = page.control(controls::maskPadding);

    const TracePtr open = paddedRun(page, stack, pads, false), hidden = paddedRun(page, stack, pads, true);
    page.sourceOf(masks ? hidden : open, "main");
    page.sourceOf(masks ? open : hidden, "other");

    const Head head = currentHead(page, stack, mostHarmedHead(page, stack));
    // Both charts come from one run's scores, so that only this head's mask tells them apart.
    const TracePtr& trace = masks ? hidden : open;
    Table scores = page.table(trace, siteOf(head, Stage::Products));
    scores.values *= trace->scale(Kind::Cross);
    Table covered{scores.values};
    covered.values.rightCols(pads).setConstant(-INFINITY);
    covered.working = [text = i18n("−∞: this key is padding")](int, int) { return text; };
    const Table own = page.table(trace, siteOf(head, Stage::Weights));
    const Table without = masks ? workedSoftmax(scores.values) : own;
    const Table with = masks ? own : workedSoftmax(covered.values);
    const int shared = sharedRows(*open, *hidden);
    const int row =
        lastOnSameKey(with.values.topRows(shared), largestAt(harmOfPadding(*trace, head, pads).head(shared)));
    // The sum of the bars as they are written.
    const Vector taken = (100 * without.values.row(row).tail(pads)).array().round() / 100;
    const QString share = formatNumber(taken.sum(), 2);
    const double perUnit = 140 / (without.values.row(row).maxCoeff() + with.values.row(row).maxCoeff());

    TokenAxis axis(length + pads, length + pads - 1, 6);
    const std::vector<Token> longer = sentenceOf(page, *stack.model, length + pads);
    const QColor colour = encoderColour(theme);
    if (pads > 0)
        axis.addRow(label(i18n("the batch’s longest"), theme.muted), [&](int j) {
            return longer.empty() ? blockOf({}, theme.muted, {.size = {54, 30}})
                                  : chipOf(longer[j], {.size = wordSize::number});
        });
    const Nodes words = axis.addRow(label(i18n("ours, padded to match"), colour, true), [&](int j) {
        return chipOf(open->keys(Kind::Cross)[j],
                      {j >= length ? theme.changed : colour, false, j >= length, wordSize::number})
            .named(glideName("source", j));
    });
    axis.addSpace(length + pads > 12 ? 2 : 14, 20);
    axis.addCentred(paragraphOf(i18n("One head’s weights on our sentence, when the decoder writes %1",
                                     quotedToken(trace->written()[row])),
                                {wordSize::number}, 900));
    axis.addSpace(2, 6);
    const auto addWeights = [&](bool masked, const QString& name) {
        const Table& weights = masked ? with : without;
        const Node title = columnOf(
            {label(name, masked ? theme.weight : theme.changed, true),
             label(i18n("padding gets %1", masked ? QString("0") : share), theme.text, masked == masks)
                 .worked(sumWorking(masked ? Vector(Vector::Zero(pads)) : taken))},
            {.gap = 0, .align = Qt::AlignRight});
        // Bars near their top keep their numbers, which a narrow page has no room for.
        const double highest =
            page.isNarrow() ? std::max(with.values.row(row).maxCoeff(), without.values.row(row).maxCoeff())
                            : weights.values.row(row).maxCoeff();
        const double tallest = perUnit * highest;
        const Nodes bars = axis.addRow(title, [&](int j) {
            const Node bar = barOf(
                weights, row, j,
                {.colour = j >= length ? theme.changed : QColor(), .high = highest, .tallest = tallest});
            return atLeast({0, tallest + 28}, atMost({52, 400}, bar)).aligned(Qt::AlignBottom);
        });
        const Nodes below = axis.addRow(label(i18n("scores"), theme.muted), [&](int j) {
            return numberOf(masked && j >= length ? covered : scores, row, j, 1,
                            {wordSize::number, j >= length ? theme.changed : theme.muted});
        });
        page.add(shade(spanning(aroundAll(words) | aroundAll(bars), aroundAll(bars) | aroundAll(below)),
                       theme.tint(masked ? theme.weight : theme.changed, 0.5), 5));
        axis.addSpace(8, 16);
    };
    addWeights(false, i18n("no mask"));
    addWeights(true, i18n("with the mask"));
    page.show(axis);

    page.setNumbers(own);
    page.addFootnote(i18n("cross-attention, layer %1, head %2", head.layer, head.head));
    page.addFootnote(i18n("rounded; changed, not retrained"));
    page.setCaption(pads == 0
                        ? i18n("The longest sentence of a batch needs no padding, so its mask hides nothing.")
                        : i18n("Sentences in a batch are padded to one length. Unmasked, the filler takes %1 "
                               "of this head’s weight. With its scores at −∞, the real tokens share it all.",
                               share));
    page.setNotes(
        i18n("The padding mask hides columns, whatever the row. It is needed wherever a padded sentence "
             "supplies the keys: in the encoder’s self-attention and in cross-attention. In the decoder’s "
             "self-attention it is combined with the causal mask. The rows of padding are still "
             "computed, but nothing reads them and the loss leaves them out."));
}

} // namespace attnlab::lessons::decoder
