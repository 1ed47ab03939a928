#include "ui/explore/arrange.h"
#include "ui/explore/display.h"
#include "ui/explore/picture_view.h"
#include "ui/explore/token_flow.h"
#include "ui/explore/tokens/menus.h"
#include "ui/explore/tokens/merged_cell.h"
#include "ui/explore/tokens/words.h"
#include "ui/explore/verdict.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/figures/labels.h"
#include "ui/inspector/trail.h"

namespace attnlab::explore {
namespace {

constexpr double tagLine = 24;
constexpr double barsWidth = 360;
constexpr double keysHeading = 36;
constexpr double readerHeight = 44;
constexpr double readerArrow = 30;
constexpr double shortestReading = 70;

/// What stands under each token: its label, or else the first token's weight on it.
QStringList tagsOf(const Trace& trace, const Table& weights) {
    QStringList tags;
    for (int column = 0; column < weights.columns(); ++column)
        tags << (classesOf(trace)->perToken
                     ? elided(asText(bestClass(trace, weights.origin->pin(0, column).cell.column).label),
                              {textSize::smallest}, 130)
                     : formatShare(weights.values(0, column)));
    return tags;
}

/// Tokens with room for their tags, in the direction of the tokens themselves.
TokenFlow taggedFlow(const Table& weights, const QStringList& tags, QSizeF room, int largest) {
    QStringList wider = weights.columnLabels;
    for (qsizetype i = 0; i < wider.size(); ++i)
        if (textWidth(tags[i], {textSize::smallest, {}, true}) > textWidth(wider[i], {textSize::label}))
            wider[i] = tags[i];
    TokenFlow flow = flowInto(room, wider, largest, tagLine);
    if (flow.size < textSize::label) // The tags matter more than seeing every line at once.
        flow = {wider, room.width(), textSize::label, tagLine};
    if (readsRightToLeft(wider) != readsRightToLeft(weights.columnLabels))
        for (QRectF& box : flow.boxes)
            box.moveRight(room.width() - box.left());
    return flow;
}

void drawTaggedTokens(Page& page, const QRectF& area, const Subject& subject, const Table& weights,
                      const TokenFlow& flow, const ColourScale& scale, int query) {
    const Theme& theme = page.theme();
    const Trace& trace = *subject.trace;
    const bool perToken = classesOf(trace)->perToken;
    const QStringList tags = tagsOf(trace, weights);
    const std::optional<QPoint> pinned = subject.pinned(page);
    const int focus = placeIn(weights, {pinned ? pinned->x() : query, query}).x();
    drawFlow(page, area, flow, focus, [&](int column, const QRectF& box) {
        const int key = weights.origin->pin(query, column).cell.column;
        const Part part = page.part("key", key);
        const QColor fill = scale.colour(theme, weights.values(query, column));
        const bool isPinned = pinned && pinned->y() == query && column == focus;
        drawBox(part, box, {fill, isPinned ? theme.key : key == query ? theme.query : QColor(), 2.5}, 6);
        drawLabel(part, weights.columnLabels[column], box.center(), {flow.size, inkOn(fill)},
                  Qt::AlignHCenter, box.width());
        const bool strong = perToken && tags[column] != "O" && !trace.keys(Kind::Encoder)[key].special;
        const QRectF tag = drawLabel(part.sub("share"), tags[column], bottomOf(box, 13),
                                     {textSize::smallest, strong ? theme.text : theme.muted, strong});
        part.add(Hotspot{perToken ? box : box | tag, describeCell(weights, {column, query}),
                         pinCell(isPinned ? std::nullopt : std::optional(subject.pinAt({key, query})))});
        if (perToken)
            part.add(Hotspot{grown(tag, 3), tags[column] + ' ' + formatScore(bestClass(trace, key)),
                             chooseQuery(key)});
        offerTokenMenu(page, box | tag, weights, true, column);
    });
    page.setLegend(scale);
}

/// Under one line of keys: their links to the token that is classified, and from that to its labels.
void drawReading(Page& page, QRectF area, const Trace& trace, const Table& weights, const TokenFlow& keys,
                 int query) {
    const Theme& theme = page.theme();
    const double below = area.height() - shortestReading - readerHeight - readerArrow;
    const QRectF bars = takeBottom(area, std::min(labelBarsHeight(trace), below));
    drawLabelBars(page, rectAround(bars.center(), 520, bars.height()), trace, query);
    const QRectF arrow = takeBottom(area, readerArrow);
    drawArrow(page.part("reading"), {topOf(arrow, -4), bottomOf(arrow, -2)});
    const TextStyle style{textSize::token, theme.query};
    const QString name = elided(weights.rowLabels[query], style, 300);
    const QRectF reader =
        rectAround(takeBottom(area, readerHeight).center(), textWidth(name, style) + 28, readerHeight);
    for (int key = 0; key < weights.columns(); ++key)
        if (const float weight = weights.values(query, key); weight >= 0.005)
            drawRibbon(page.part("ribbon", key), {area.left() + keys.boxes[key].center().x(), area.top()},
                       topOf(reader, 3), 30 * weight, theme.weight);
    drawBox(page.part("reader"), reader, {theme.tint(theme.query), theme.query, 2.5}, 6);
    drawLabel(page.part("reader"), name, reader.center(), style);
}

/// A short text has the whole width, above its labels. A longer one stands beside them.
void drawTokensAndLabels(Page& page, QRectF area, const Subject& subject, const Table& weights,
                         const ColourScale& scale, int query) {
    const Trace& trace = *subject.trace;
    const QStringList tags = tagsOf(trace, weights);
    TokenFlow flow = taggedFlow(weights, tags, {area.width(), 100}, 40);
    const double least = keysHeading + flow.height() + shortestReading + readerHeight + readerArrow +
                         std::min(labelBarsHeight(trace), 122.0);
    const bool above = !page.isNarrow() && flow.lines == 1 && area.height() >= least;
    if (!above) {
        const QRectF bars =
            page.isNarrow() ? takeBottom(area, labelBarsHeight(trace)) : takeRight(area, barsWidth);
        drawLabelBars(
            page, rectAround(bars.center(), bars.width(), std::min(bars.height(), labelBarsHeight(trace))),
            trace, query);
        takeRight(area, page.isNarrow() ? 0 : 40);
        flow = taggedFlow(weights, tags, area.size() - QSizeF(0, keysHeading),
                          page.isNarrow() ? textSize::token : 32);
        takeTop(area, page.isNarrow() ? 0 : std::max(0.0, area.height() - keysHeading - flow.height()) / 2);
    }
    const QRectF line = takeTop(area, keysHeading).translated(0, -3);
    drawLabel(page.part("keys"),
              i18n("keys, tinted by the weights of %1", quotedAmong(weights.rowLabels, query, 16)),
              above ? line.center() : leftOf(line), {textSize::label, page.theme().key, true},
              above ? Qt::AlignHCenter : Qt::AlignLeft);
    drawTaggedTokens(page, above ? takeTop(area, flow.height() + 1) : area, subject, weights, flow, scale,
                     query);
    if (above)
        drawReading(page, area, trace, weights, flow, query);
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
    Subject subject = openSubject(page, {.needsAttention = false, .startsAtLastLayer = true});
    subject.hidesQueries = false;
    const Trace& trace = *subject.trace;
    const Classes* classes = classesOf(trace);
    if (classes == nullptr)
        throw Unavailable(Error("This view needs a classifier, such as %1.",
                                "distilbert/distilbert-base-uncased-finetuned-sst-2-english"));
    const Table all = subject.table(page, Stage::Weights);
    if (subject.request.picture) {
        drawOverPicture(page, subject);
        return page.setNumbers(labelNumbers(trace, all.rowLabels));
    }
    // Each piece has a label of its own, so a token classifier's stay apart.
    const Table weights = displayed(page, trace, all, {.merges = !classes->perToken, .keepsRows = true});
    const int query = classes->perToken ? chosenQuery(page, subject, firstTaggedToken(trace)) : 0;
    const ColourScale scale = weightScale(page, weights.values.row(query));
    const double tokensWidth = page.stage().width() - (page.isNarrow() ? 0 : barsWidth + 40);
    const double tokensHeight =
        keysHeading +
        std::min(
            900.0,
            taggedFlow(weights, tagsOf(trace, weights), {tokensWidth, INFINITY}, textSize::token).height());
    const QRectF area = arrange(page, subject,
                                {.least = {0, std::max(tokensHeight, labelBarsHeight(trace))},
                                 .columnHeight = tokensHeight + labelBarsHeight(trace) + 20,
                                 .inspected = pinnedWeight(page, subject),
                                 .derived = deriveMergedCell(page, all, weights),
                                 .exportsCaption = true,
                                 .note = hiddenShareNote(all, weights, query)});
    drawTokensAndLabels(page, area, subject, weights, scale, query);

    const QString name = quotedAmong(weights.rowLabels, query, 16);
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
