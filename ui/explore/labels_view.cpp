#include "ui/explore/arrange.h"
#include "ui/explore/display.h"
#include "ui/explore/picture_view.h"
#include "ui/explore/token_flow.h"
#include "ui/explore/verdict.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/figures/labels.h"
#include "ui/inspector/trail.h"

namespace attnlab::explore {
namespace {

constexpr double tagLine = 24;

/// What stands under each token: its label, or else the first token's weight on it.
QStringList tagsOf(const Trace& trace, const Table& weights) {
    QStringList tags;
    for (int column = 0; column < weights.columns(); ++column)
        tags << (classesOf(trace)->perToken
                     ? elided(asText(bestClass(trace, column).label), {textSize::smallest}, 130)
                     : formatShare(weights.values(0, column)));
    return tags;
}

/// Whichever of a token and its tag takes more room.
QStringList widerOfEach(QStringList tokens, const QStringList& tags) {
    for (qsizetype i = 0; i < tokens.size(); ++i)
        if (textWidth(tags[i], {textSize::smallest, {}, true}) > textWidth(tokens[i], {textSize::label}))
            tokens[i] = tags[i];
    return tokens;
}

void drawTaggedTokens(Page& page, const QRectF& area, const Subject& subject, const Table& weights,
                      int query) {
    const Theme& theme = page.theme();
    const bool perToken = classesOf(*subject.trace)->perToken;
    const QStringList tags = tagsOf(*subject.trace, weights);
    const QStringList widths = widerOfEach(weights.columnLabels, tags);
    TokenFlow flow = flowInto(area.size(), widths, page.isNarrow() ? textSize::token : 32, tagLine);
    if (flow.size < textSize::label) // The tags matter more than seeing every line at once.
        flow = {widths, area.width(), textSize::label, tagLine};
    const ColourScale scale = weightScale(page, weights.values.row(query));
    const std::optional<QPoint> pinned = subject.pinned(page);
    drawFlow(page, area, flow, pinned ? pinned->x() : query, [&](int column, const QRectF& box) {
        const Part part = page.part("key", column);
        const QColor fill = scale.colour(theme, weights.values(query, column));
        const bool isPinned = pinned == QPoint(column, query);
        drawBox(part, box, {fill, isPinned ? theme.key : column == query ? theme.query : QColor(), 2.5}, 6);
        drawLabel(part, weights.columnLabels[column], box.center(), {flow.size, inkOn(fill)},
                  Qt::AlignHCenter, box.width());
        const bool strong =
            perToken && tags[column] != "O" && !subject.trace->keys(Kind::Encoder)[column].special;
        const QRectF tag = drawLabel(part.sub("share"), tags[column], bottomOf(box, 13),
                                     {textSize::smallest, strong ? theme.text : theme.muted, strong});
        part.add(Hotspot{perToken ? box : box | tag, formatShare(weights.values(query, column)),
                         pinCell(isPinned ? std::nullopt : std::optional(subject.pinAt({column, query})))});
        if (perToken)
            part.add(Hotspot{grown(tag, 3),
                             tags[column] + ' ' + formatScore(bestClass(*subject.trace, column)),
                             chooseQuery(column)});
    });
    page.setLegend(scale);
}

/// The first token with a label of note, or else the first word.
int firstTaggedToken(const Trace& trace) {
    const std::vector<Token>& tokens = trace.queries(Kind::Encoder);
    for (int row = 0; row < std::ssize(tokens); ++row)
        if (!tokens[row].special && bestClass(trace, row).label != "O")
            return row;
    return tokens.size() > 1 && tokens.front().special ? 1 : 0;
}

Table labelNumbers(const Trace& trace, const QStringList& tokens) {
    const Site probabilities{Kind::Encoder, Stage::ClassProbabilities};
    Table table{
        trace.matrix(trace.has(probabilities) ? probabilities : Site{Kind::Encoder, Stage::ClassLogits})};
    table.rowLabels = tokens.mid(0, table.rows());
    for (const std::string& label : classesOf(trace)->labels)
        table.columnLabels << asText(label);
    return table;
}

} // namespace

void labelsView(Page& page) {
    const Subject subject = openSubject(page, {.needsAttention = false, .startsAtLastLayer = true});
    const Trace& trace = *subject.trace;
    const Classes* classes = classesOf(trace);
    if (classes == nullptr)
        throw Unavailable(Error("This view needs a classifier, such as %1.",
                                "distilbert/distilbert-base-uncased-finetuned-sst-2-english"));
    const Table weights = subject.table(page, Stage::Weights);
    if (subject.request.picture) {
        drawOverPicture(page, subject);
        return page.setNumbers(labelNumbers(trace, weights.rowLabels));
    }
    const int query = classes->perToken ? chosenQuery(page, subject, firstTaggedToken(trace)) : 0;
    const double barsWidth = 360;
    const double tokensWidth = page.stage().width() - (page.isNarrow() ? 0 : barsWidth + 40);
    const double tokensHeight =
        36 + std::min(900.0, TokenFlow(widerOfEach(weights.columnLabels, tagsOf(trace, weights)), tokensWidth,
                                       textSize::token, tagLine)
                                 .height());
    QRectF area = arrange(page, subject,
                          {.least = {0, std::max(tokensHeight, labelBarsHeight(trace))},
                           .columnHeight = tokensHeight + labelBarsHeight(trace) + 20,
                           .inspected = pinnedWeight(page, subject),
                           .exportsCaption = true});
    takeTop(area, std::clamp((area.height() - std::max(1.3 * tokensHeight, labelBarsHeight(trace))) / 3, 0.0,
                             page.isNarrow() ? 0.0 : 90.0));
    drawLabelBars(page,
                  page.isNarrow() ? takeBottom(area, labelBarsHeight(trace)) : takeRight(area, barsWidth),
                  trace, query);
    takeRight(area, page.isNarrow() ? 0 : 40);
    const QString name = quotedAmong(weights.rowLabels, query, 16);
    drawLabel(page.part("keys"), i18n("keys, tinted by the weights of %1", name),
              leftOf(takeTop(area, 36)) - QPointF(0, 3), {textSize::label, page.theme().key, true},
              Qt::AlignLeft);
    drawTaggedTokens(page, area, subject, weights, query);

    const ClassScore best = bestClass(trace, query);
    const QString label = inQuotes(asText(best.label));
    page.setCaption(
        classes->perToken
            ? i18n("The token %1 is labelled %2 (%3). The tints show where it looks in this head.", name,
                   label, formatScore(best))
        : classes->scoring == Classes::Scoring::Softmax
            ? i18n("The classifier reads the last vector of %1, and chooses %2 (%3).", name, label,
                   formatScore(best))
        : classes->scoring == Classes::Scoring::Sigmoid
            ? i18n(
                  "The classifier reads the last vector of %1. Each logit goes through a sigmoid of its own.",
                  name)
            : i18n("The model reads the last vector of %1, and predicts a number, not a probability.", name));
    page.addFootnote(i18n("one head’s attention doesn’t explain the label"));
    page.setHint(classes->perToken ? i18n("click a label or a number") : i18n("click a number"));
    page.setNumbers(labelNumbers(trace, weights.rowLabels));
}

} // namespace attnlab::explore
