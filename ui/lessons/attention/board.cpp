#include "ui/lessons/attention/board.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"

namespace attnlab::lessons::attention {
namespace {

constexpr double namesEdge = 166;
constexpr double scoreLimit = 50;

Slots sourceColumns(const std::vector<Token>& source, int focus) {
    return tokenSlots(206, 858, source, 58, 124, focus);
}

} // namespace

Slots tokenSlots(double from, double to, const std::vector<Token>& tokens, double minPitch, double maxPitch,
                 int focus) {
    constexpr double countRoom = 29;
    constexpr double tightPitch = 88; // Nine letters, in the smallest type.
    const auto count = static_cast<int>(tokens.size());
    const double pitch = chipPitch(tokens, minPitch);
    const Slots roomy = Slots::fit(from, to, count, pitch, maxPitch, focus);
    const Slots tight =
        Slots::fit(from - countRoom, to + countRoom, count, std::min(pitch, tightPitch), maxPitch, focus);
    return roomy.partial() && !tight.partial() ? tight : roomy;
}

void noteHiddenWords(Page& page, const Slots& words, double y) {
    if (words.span.first > 0)
        drawLabel(page.part("earlier words"), "…", {words.start - 2, y}, {textSize::token, {}, true},
                  Qt::AlignRight);
    if (words.span.last() + 1 < words.total)
        drawLabel(page.part("later words"), "…", {words.end() + 2, y}, {textSize::token, {}, true},
                  Qt::AlignLeft);
    if (words.partial())
        page.addFootnote(i18n("%1 of %2 output tokens shown", words.span.count, words.total));
}

Board::Board(Page& page)
    : page(page), theme(page.theme()), original(page.run(Architecture::Attention)), trace(original),
      source(original->keys(Kind::Cross)), states(page.table(original, {Kind::Encoder, Stage::State})),
      key(page.index("sentence.key", states.rows(), states.rows() - 1)), columns(sourceColumns(source, key)) {
}

int Board::lastWord() const {
    const std::vector<Token>& written = original->written();
    for (int i = static_cast<int>(written.size()) - 1; i > 0; --i)
        if (!written[i].special && !written[i].continues && asText(written[i].text)[0].isLetter())
            return i;
    return 0;
}

void Board::chooseOutputWord() {
    const auto count = static_cast<int>(original->written().size());
    word = page.slider("sentence.word", i18n("Output word"), 0, count - 1, lastWord(),
                       {.resettable = false, .counted = true});
    key = page.index("sentence.key", states.rows(), largestAt(weights()));
    columns = sourceColumns(source, key);
}

Intervention Board::equalWeightsSwitch() {
    if (!page.toggle("equal", i18n("Equal weights")))
        return {};
    return {.weights = {{onlyHead, word}}};
}

void Board::applyWhatIfs(Intervention whatIf) {
    for (int j = 0; j < states.rows(); ++j)
        if (const QJsonValue score = page.value(scoreControl(j)); score.isDouble())
            whatIf.scores.push_back(
                {onlyHead, word, j,
                 static_cast<float>(std::clamp(score.toDouble(), -scoreLimit, scoreLimit))});
    trace = page.run(Architecture::Attention, whatIf);
}

void Board::drawRowName(const QString& name, const QString& text, double y, const QColor& colour) const {
    drawMathLabel(page.part("name/" + name), text, {namesEdge, y}, {textSize::label, colour}, Qt::AlignRight);
}

void Board::drawSource() const {
    drawRowName("source", i18n("source"), rowAt::source, theme.muted);
    drawTokenRow(page.part("source"), columns, rowAt::source, source,
                 {.click = [this](int j) { return showKey(j); }});
    noteTokensShown(page, columns.span.count, columns.total);
}

void Board::drawOverview(double y, const Vector& heights) const {
    if (!columns.partial())
        return;
    const QRectF place(40, y, 150, 22);
    drawLabel(page.part("overview name"), i18n("whole sentence"), topOf(place, 15),
              {textSize::smallest, theme.muted});
    drawSentenceOverview(page.part("overview"), place, columns, heights,
                         [this](int j) { return showKey(j); });
}

void Board::drawEncoder(double opacity, const OtherStrips& others) const {
    drawSource();
    drawRowName("states", i18n("states $h_j$"), rowAt::states, theme.key);
    for (const int j : columns.indices()) {
        const QRectF place = stripAt(j, rowAt::states);
        drawStrip(page.part("state", j).faded(opacity), place, states, j, strip(theme.key));
        drawArrow(page.part("read", j), {{place.center().x(), rowAt::source - 24}, bottomOf(place, 3)});
        if (j > columns.span.first)
            drawArrow(page.part("carry", j), {leftOf(place, 16), leftOf(place, 2)});
    }
    noteStrips(page, StripOptions().count, states.columns(), others);
    page.setLegend(ColourScale::signedUpTo(1));
}

void Board::drawDecoder() const {
    const std::vector<Token>& inputs = trace->queries(Kind::Cross);
    const QRectF chip = rectAround({queryPlace.center().x(), rowAt::source}, 110, 44);
    drawChip(page.part("input", word), chip, inputs[word], {.size = 24});
    QStringList earlier = labelsOf(inputs).mid(1, std::max(0, word - 1));
    const TextStyle style{textSize::label, theme.muted};
    for (int dropped = 0; textWidth(earlier.join(' '), style) > 124 && earlier.size() > 1; ++dropped)
        earlier = QStringList("…") + earlier.mid(dropped == 0 ? 1 : 2);
    drawLabel(page.part("earlier"), earlier.join(' '), leftOf(chip, 10), style, Qt::AlignRight, 124);
    drawArrow(page.part("feed"), {topOf(chip, 2), bottomOf(queryPlace, 3)});
    drawStrip(page.part("query", word), queryPlace, page.table(trace, {Kind::Decoder, Stage::State}), word,
              strip(theme.query));
    drawMathLabel(page.part("query name"), i18n("query $s$"), rightOf(queryPlace, 12),
                  {textSize::label, theme.query}, Qt::AlignLeft);
}

void Board::drawScores(bool draggable) const {
    const Table scores = table(Stage::Scores);
    drawRowName("scores", i18n("scores $e_j$"), rowAt::scores, theme.muted);
    for (const int j : columns.indices()) {
        const double score = scores.values(word, j);
        const bool dragged = draggable && page.scene().controls.contains(scoreControl(j));
        const QRectF place = stripAt(j, rowAt::scores);
        drawLabel(page.part("score", j), formatNumber(score, 1), place.center(),
                  {textSize::label, dragged ? theme.changed : theme.text, dragged});
        const auto drag = [score, control = scoreControl(j)](Scene& scene, QPointF from, QPointF to) {
            scene.controls[control] = qRound(10 * (score + (from.y() - to.y()) / 20)) / 10.0;
        };
        if (draggable)
            page.hotspots.push_back(
                {.area = place, .tip = i18n("Drag up or down to change this score"), .drag = drag});
    }
    const QRectF matrix = rectAround({968, rowAt::scores}, 52, 36);
    const Ink ink{.stroke = theme.query, .width = 2};
    drawArrow(page.part("to matrix"),
              {topOf(queryPlace, 2), {queryPlace.center().x(), rowAt::scores}, rightOf(matrix, 2)}, ink);
    drawBlock(page.part("matrix"), matrix, "$W$", theme.query);
    drawArrow(page.part("to scores"), {leftOf(matrix, 2), {columns.end() + 8, rowAt::scores}}, ink);
}

void Board::drawWeights(double y, double tallest) const {
    const Table all = table(Stage::Weights);
    drawRowName("weights", i18n("weights $α_j$"), y, theme.weight);
    for (const int j : columns.indices()) {
        const double weight = all.values(word, j);
        const double width = std::min(48.0, columns.pitch * 0.55);
        const QRectF bar(columns.centre(j) - width / 2, y - 17, width, -std::max(1.5, tallest * weight));
        drawBox(page.part("bar", j), bar, {.fill = theme.weight}, 3);
        const QRectF number = drawLabel(page.part("weight", j), formatNumber(weight, 2),
                                        {columns.centre(j), y}, {textSize::label, theme.weight, true});
        page.grids.push_back({number, {word, 1}, {j, 1}, *all.origin, number});
    }
    page.setNumbers({weights(), {labelOf(trace->written()[word])}, all.columnLabels});
}

QRectF Board::drawContext() const {
    const Vector alpha = weights();
    const Table scaled{alpha.transpose().asDiagonal() * states.values};
    const QRectF sum = rectAround({columns.middle(), rowAt::context}, 150, 34);
    const double fullWidth = std::min(44.0, columns.pitch * 0.6);
    double landing =
        sum.center().x() - fullWidth * alpha.segment(columns.span.first, columns.span.count).sum() / 2;
    drawRowName("scaled", "$α_j h_j$", rowAt::scaled, theme.value);
    for (const int j : columns.indices()) {
        const QRectF place = stripAt(j, rowAt::scaled);
        const double width = fullWidth * alpha[j];
        drawStrip(page.part("scaled", j), place, scaled, j,
                  strip(theme.tint(theme.value, 0.25 + 1.5 * alpha[j])));
        drawRibbon(page.part("ribbon", j), topOf(place, 3), {landing + width / 2, sum.bottom() + 3}, width,
                   theme.value);
        landing += width;
    }
    drawRowName("context", i18n("context $c$"), rowAt::context, theme.value);
    drawStrip(page.part("context"), sum, table(Stage::HeadOutput), word, strip(theme.value));
    drawOverview(186, alpha);
    return sum;
}

HeatmapLayout Board::drawAlignment(const QRectF& area, bool onlySoFar, const HeatmapOptions& wanted) const {
    Table alignment = table(Stage::Weights);
    alignment.rowLabels = labelsOf(trace->written());
    HeatmapOptions options = wanted;
    options.focus = {key, word};
    options.rowColour = theme.text;
    options.columnColour = theme.text;
    options.shownRows = word + 1;
    if (onlySoFar) {
        alignment.values.conservativeResize(word + 1, Eigen::NoChange);
        alignment.rowLabels = alignment.rowLabels.mid(0, word) << "?";
    }
    const HeatmapLayout layout = drawHeatmap(page.part("alignment"), area, alignment, options);
    drawBox(page.part("current row"), grown(layout.row(word), 1.5), {.stroke = theme.query, .width = 2.5}, 4);
    return layout;
}

bool Board::drawEffect(const QRectF& area) const {
    if (trace == original)
        return false;
    drawPanel(page.part("effect"), area);
    drawOutputChange(page.part("effect"), grown(area, -14), *original, *trace);
    return true;
}

} // namespace attnlab::lessons::attention
