// Writing a translation: the loop, and the choice of each word.

#include "ui/figures/parts/chart.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

constexpr const char* forcedControl = "sentence.forced";

/// Output step → token id, as clicks on candidates have chosen them.
std::map<int, int> forcedWords(Page& page, const Model& model) {
    const QJsonObject stored = page.value(forcedControl).toObject();
    std::map<int, int> words;
    for (const QString& step : stored.keys())
        if (const int id = stored[step].toInt(-1); id >= 0 && id < model.targetTokenizer().size())
            words[step.toInt()] = id;
    return words;
}

/// Later choices were made for another beginning, so they go.
Edit forceWord(int step, int id) {
    return [=](Scene& scene) {
        QJsonObject stored = scene.controls.value(forcedControl).toObject();
        for (const QString& other : stored.keys())
            if (other.toInt() > step)
                stored.remove(other);
        stored[asText(step)] = id;
        scene.controls[forcedControl] = stored;
        scene.controls["sentence.reached"] = step;
    };
}

/// A token's key above its value, centred on `at`.
void drawKeyAndValue(const Part& part, QPointF at, double width, const Table& K, const Table& V, int row,
                     const ColourScale& scale) {
    drawStrip(part.sub("key"), rectAround(at - QPointF(0, 14), width, 22), K, row, {part.theme().key, scale});
    drawStrip(part.sub("value"), rectAround(at + QPointF(0, 14), width, 22), V, row,
              {part.theme().value, scale});
}

void drawMemory(Page& page, const Stack& stack, Head head, int row) {
    const Theme& theme = page.theme();
    const auto tableOf = [&](Kind kind, Stage stage) {
        return page.table(stack.trace, {kind, stage, head.layer, head.head});
    };
    const Table sourceK = tableOf(Kind::Cross, Stage::Key), sourceV = tableOf(Kind::Cross, Stage::Value);
    const Table ownK = tableOf(Kind::Decoder, Stage::Key), ownV = tableOf(Kind::Decoder, Stage::Value);
    const Vector across = tableOf(Kind::Cross, Stage::Weights).values.row(row);
    const Vector back = tableOf(Kind::Decoder, Stage::Weights).values.row(row);
    const ColourScale scale = sharedScale({sourceK.values, sourceV.values, ownK.values, ownV.values});
    const std::vector<Token>& source = stack.trace->keys(Kind::Cross);
    const Slots above = Slots::fit(236, 880, sourceK.rows(), chipPitch(source, 56), 110, largestAt(across));
    const Slots below = Slots::fit(236, 880, stack.length(), chipPitch(stack.tokens(), 56), 110, row - 2);
    const QRectF ownQuery = rectAround({470, 330}, 380, 32), sourceQuery = ownQuery.translated(0, -62);
    const QRectF rest(696, sourceQuery.top(), 220, sourceQuery.height());
    constexpr double sourceY = 168, ownY = 426;

    const auto drawShelf = [&](double top, const QString& name, const QString& note, double y) {
        drawPanel(page, {40, top, 880, 126});
        drawLabel(page, name, {54, top + 26}, {textSize::label, {}, true}, Qt::AlignLeft);
        drawParagraph(page, note, {54, top + 44, 130, 76}, {textSize::smallest, theme.muted});
        drawFormula(page, "\\k{K}", {208, y - 14}, {22});
        drawFormula(page, "\\v{V}", {208, y + 14}, {22});
    };
    drawShelf(80, i18n("source"), i18n("computed once, before the first word"), sourceY);
    drawShelf(388, i18n("so far"), i18n("kept; one more with each word"), ownY);
    drawTokenRow(page.part("source"), above, 110, source, {.height = 40, .size = textSize::token});
    for (const int key : above.indices()) {
        drawKeyAndValue(page.part("source", key), {above.centre(key), sourceY}, above.pitch - 10, sourceK,
                        sourceV, key, scale);
        drawRibbon(page.part("across", key), {above.centre(key), sourceY + 27}, topOf(sourceQuery),
                   34.0 * across[key], theme.weight);
    }
    for (const int i : below.indices()) {
        const QRectF chip = rectAround({below.centre(i), 484}, below.pitch - 8, 40);
        if (i > row) {
            drawBox(page.part("later", i), chip.adjusted(0, -63, 0, 0),
                    {.stroke = theme.rule, .dashed = true});
            continue;
        }
        drawChip(page.part("inputs").sub("token", i), chip, stack.tokens()[i],
                 {i == row ? theme.query : QColor(), textSize::token});
        drawKeyAndValue(page.part("own", i), {below.centre(i), ownY}, below.pitch - 10, ownK, ownV, i, scale);
        drawRibbon(page.part("back", i), {below.centre(i), ownY - 27}, bottomOf(ownQuery), 34.0 * back[i],
                   theme.weight);
    }
    if (below.span.first > 0)
        drawLabel(page.part("earlier"), '+' + asText(below.span.first), {below.start - 2, 484},
                  {textSize::smallest, theme.muted}, Qt::AlignRight);
    drawBlock(page.part("own query"), ownQuery, i18n("self-attention: new $q$"), theme.query, 18);
    drawBlock(page.part("source query"), sourceQuery, i18n("encoder–decoder attention: new $q$"), theme.query,
              18);
    drawBlock(page.part("rest"), rest, i18n("the rest of the model"), theme.muted, 18);
    drawArrow(page.part("onward"), {topOf(ownQuery, 2), bottomOf(sourceQuery, 2)}, {.width = 2});
    drawArrow(page.part("onward"), {rightOf(sourceQuery, 2), leftOf(rest, 2)}, {.width = 2});
    drawArrow(page.part("onward"), {rightOf(rest, 2), rightOf(rest, 33)}, {.width = 2});
    page.setLegend(scale);
    noteStrips(page, StripOptions().count, ownK.columns());
}

/// The row with the strongest runner-up, which shows the temperature best.
int closestCall(const Stack& stack) {
    Vector second(stack.length());
    for (int row = 0; row < stack.length(); ++row)
        second[row] = stack.trace->candidates(row, 2).back().probability;
    return largestAt(second);
}

void drawLogits(Page& page, const QRectF& area, const Vector& logits, const std::vector<Candidate>& best) {
    const Theme& theme = page.theme();
    Series all{.colour = withAlpha(theme.muted, 0.5), .form = Series::Form::Points, .pointSize = 2.5};
    Series top{.colour = theme.weight, .form = Series::Form::Points, .pointSize = 10};
    for (int id = 0; id < logits.size(); ++id)
        all.points << QPointF(id, logits[id]);
    for (const Candidate& candidate : best)
        top.points << all.points[candidate.token.id];
    const auto size = static_cast<double>(logits.size());
    const ChartLayout chart =
        drawChart(page.part("logits"), area, {-0.03 * size, 1.03 * size, i18n("word number")},
                  {std::floor(logits.minCoeff()) - 1, std::ceil(logits.maxCoeff()) + 2}, {all, top});
    const QPointF place = chart.map(top.points.first());
    const bool onLeft = place.x() < chart.plot.center().x();
    drawLabel(page.part("top word"), inQuotes(labelOf(best[0].token), 12),
              place + QPointF(onLeft ? 12 : -12, 0), {textSize::token, theme.weight, true},
              onLeft ? Qt::AlignLeft : Qt::AlignRight, 180);
}

} // namespace

void generate(Page& page) {
    const Theme& theme = page.theme();
    const Stack original = bundledEncoder(page);
    const Intervention whatIf{.words = forcedWords(page, *original.model)};
    const Stack stack{original.model, page.run(Architecture::Transformer, whatIf), Kind::Decoder};
    const int row = chooseRow(page, stack, stack.length() / 2, true);
    drawMemory(page, stack, chooseAnyHead(page, stack, Kind::Decoder), row);

    const std::vector<Token>& written = stack.trace->written();
    const QRectF panel(952, 80, 288, 434);
    drawPanel(page.part("next"), panel);
    drawLabel(page.part("next"), i18n("the next word"), topOf(panel, -28), {textSize::token, {}, true});
    drawCandidates(page.part("candidates"), panel.adjusted(6, 56, -2, -44), stack.trace->candidates(row, 6),
                   {written[row].id, [row](const Token& token) { return forceWord(row, token.id); }});
    drawLabel(page, i18n("click one to force it"), bottomOf(panel, -24), {18, theme.muted});
    const QRectF band(40, 528, 1200, 82);
    if (whatIf.empty()) {
        const std::vector<int> ids = idsOf(written, row + 1);
        drawPanel(page.part("effect"), band);
        drawSentence(page.part("so far"),
                     asText(stack.model->targetTokenizer().decode(ids)) +
                         (row + 1 < stack.length() ? " …" : ""),
                     band.adjusted(18, 4, -18, -4), {28}, Qt::AlignCenter);
    } else {
        drawChangePanel(page.part("effect"), band, *original.trace, *stack.trace);
    }
    page.setCaption(i18n("Only the row of %1 is computed now. Its new queries read the kept keys and values, "
                         "first of the words so far and then of the source, and the model writes %2.",
                         stack.quoted(row), inQuotes(labelOf(written[row]), 12)));
    page.setNotes(i18n(
        "The encoder runs once, and each decoder layer turns its output into keys and values once. Because "
        "of the mask, a new word changes no earlier row, so the decoder’s own keys and values can be kept "
        "too: this is the KV cache. Queries are not kept; each word has new ones, one for each of the two "
        "attentions in every head and layer. Force another word, and only what comes after it changes."));
}

void probabilities(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledDecoder(page);
    const int row = chooseRow(page, stack, closestCall(stack));
    const auto temperature =
        static_cast<float>(page.realSlider("temperature", i18n("Temperature"), 0.1, 3, 0.1, 1));
    const TracePtr trace =
        rerun(page, stack, {.temperature = std::abs(temperature - 1) < 0.01F ? 1 : temperature});
    const Table last = page.table(trace, {Kind::Decoder, Stage::Final});
    const Vector logits = trace->row({Kind::Decoder, Stage::Logits}, row);
    const std::vector<Candidate> best = trace->candidates(row, 6);
    const ColourScale scale = ColourScale::signedFor(last.values);

    const QRectF vector(70, 236, 44, 200), chart(250, 140, 490, 400), list(880, 140, 360, 320);
    drawFunnel(page, {vector.topRight() + QPointF(4, 0), vector.bottomRight() + QPointF(4, 0)},
               {244, 150, 244, 486}, withAlpha(theme.muted, 0.13));
    drawStrip(page.part("last"), vector, last, row, {theme.text, scale, 0});
    drawFormula(page, "h", topOf(vector, 22), {30});
    drawLabel(page, asText(last.columns()), bottomOf(vector, 18), {18, theme.muted});
    drawFormula(page, "×\\,W", {182, vector.center().y()}, {32});
    drawMathLabel(page, i18n("a score $z$ for each of %1 words", logits.size()), topOf(chart, 28),
                  {textSize::token, {}, true});
    drawLogits(page, chart, logits, best);
    drawArrow(page, {{750, 336}, {868, 336}}, {.stroke = theme.weight, .width = 3});
    drawLabel(page, "softmax", {808, 312}, {textSize::label, theme.weight});
    drawFormula(page.part("temperature"), QString("T = %1").arg(formatNumber(temperature, 1)), {808, 366},
                {26});
    drawFormula(page.part("formula"), R"(\w{p} = \text{softmax}(z\,/\,T))", topOf(list, 28), {32});
    drawCandidates(page.part("candidates"), list, best, {best[0].token.id});

    const Table numbers = probabilityTable(best);
    drawLabel(page.part("rest"),
              i18n("all the others together: %1", formatPercent(std::max(0.0F, 1 - numbers.values.sum()))),
              bottomOf(list, 26), {textSize::label, theme.muted});
    const Slots places = Slots::fit(90, 1190, stack.length(), chipPitch(stack.tokens()), 100, row);
    drawTokenRow(page.part("inputs"), places, 584, stack.tokens(),
                 {.chosen = row, .chosenColour = theme.query, .click = showRow});

    page.setLegend(scale);
    page.setNumbers(numbers);
    page.setCaption(i18n("After %1 the likeliest word is %2, with %3. A temperature below 1 sharpens the "
                         "choice and one above 1 flattens it, but the order of the words never changes.",
                         stack.quoted(row), inQuotes(labelOf(best[0].token), 12),
                         formatPercent(best[0].probability)));
    page.setNotes(i18n(
        "The output matrix has a column for each word, and a word’s score, or logit, is that column’s dot "
        "product with the last vector. The translations here always take the likeliest word, which is greedy "
        "search, so the temperature doesn’t change them. It matters when the next word is drawn at random, "
        "as chat models do. Beam search instead keeps several beginnings and compares them later."));
}

} // namespace attnlab::lessons::decoder
