// Writing a translation: the choice of each word, and the loop.

#include "core/math/attention.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// Output step → token id, as clicks on candidates have chosen them.
std::map<int, int> forcedIds(Page& page, const Model& model) {
    const QJsonObject stored = page.value(controls::forcedWords);
    std::map<int, int> words;
    for (const QString& step : stored.keys())
        if (const int id = stored[step].toInt(-1); id >= 0 && id < model.targetTokenizer().size())
            words[step.toInt()] = id;
    return words;
}

/// Later choices were made for another beginning, so they go.
Edit forceWord(int step, int id) {
    return [=](Scene& scene) {
        QJsonObject stored = controls::forcedWords.in(scene);
        for (const QString& other : stored.keys())
            if (other.toInt() > step)
                stored.remove(other);
        stored[asText(step)] = id;
        controls::forcedWords.set(stored)(scene);
        controls::rowsReached.set(step)(scene);
    };
}

/// One turn of the loop.
struct Pass {
    Node frame;
    Node newestInput;
    Node output;
};

Pass passOf(Page& page, const Stack& stack, const Table& weights, int row, int candidates) {
    const Theme& theme = page.theme();
    const QColor colour = decoderColour(theme);
    const WrittenSoFar inputs(theme, *stack.trace, row, theme.weight);
    std::vector<RankedBar> bars = candidateBars(page, stack.trace, row, candidates);
    for (RankedBar& bar : bars)
        bar.click = forceWord(row, bar.pin->cell.column);
    const Node block = blockOf(i18n("Decoder"), colour, {.size = {240, 46}, .solid = true});
    const Node output = chipOf(stack.trace->written()[row], {theme.weight, true});
    for (int i = inputs.first; i <= row; ++i)
        page.add(inFront(ribbon(inputs.chips[i - inputs.first], block, weights.values(row, i), colour, 26)));
    const Node inside =
        columnOf({label(i18n("pass %1", row + 1), theme.muted), output, stepArrow({}, true),
                  rankedBarsOf(bars, 1, 150), stepArrow({}, true), block, space(34, 56), inputs.line},
                 {.gap = 4});
    return {panelOf(atLeast({340, 0}, inside), {.padding = 10}), inputs.chips.back(), output};
}

/// The row with the strongest runner-up, which shows the temperature best.
int closestCall(const Stack& stack) {
    Vector second(stack.length());
    for (int row = 0; row < stack.length(); ++row)
        second[row] = stack.trace->candidates(row, 2).back().probability;
    return largestAt(second);
}

} // namespace

void generate(Page& page) {
    constexpr int framesShown = 3;
    const Theme& theme = page.theme();
    const Stack original = ownTranslation(page);
    const Intervention whatIf{.words = forcedIds(page, *original.model)};
    const Stack stack{original.model, page.run(Architecture::Transformer, whatIf), Kind::Decoder};
    const int row = chooseRow(page, stack, stack.length() / 2, true);
    const Table weights = page.table(stack.trace, siteOf(chooseAnyHead(page, stack), Stage::Weights));

    const int first = std::max(0, row + 1 - framesShown);
    Nodes frames;
    Pass before;
    for (int i = first; i < std::min(first + framesShown, stack.length()); ++i) {
        const Pass pass = passOf(page, stack, weights, i, whatIf.empty() ? 4 : 3);
        frames.push_back(pass.frame.named(glideName("pass", i)).hidden(i > row));
        page.add(page.isNarrow() ? inFront(arrow(before.output, pass.newestInput,
                                                 {.colour = theme.weight,
                                                  .width = 3,
                                                  .from = Side::Right,
                                                  .to = Side::Right,
                                                  .reach = 150.0 + 20 * (i - first)}))
                                 : fedBack(before.output, before.frame, pass.newestInput, theme.weight));
        before = pass;
    }
    const auto line = [&](const QString& name, const QString& text, const QColor& colour) {
        return Nodes{label(name, theme.muted),
                     paragraphOf(inQuotes(text, 90), {wordSize::label, colour}, 1000, Qt::AlignLeft)
                         .aligned(Qt::AlignLeft)};
    };
    const std::vector<Nodes> lines =
        whatIf.empty()
            ? std::vector<Nodes>{line(i18n("source"), page.scene().text, encoderColour(theme))}
            : std::vector<Nodes>{line(i18n("original"), asText(original.trace->output()), theme.text),
                                 line(i18n("now"), asText(stack.trace->output()), theme.changed)};
    page.show(columnOf({gridOf(lines, {.columnGap = 12, .rowGap = 0, .firstColumn = Qt::AlignRight}),
                        rowOf(frames, {.gap = 36}), space(16)},
                       {.gap = 10}));

    const QString word = quotedToken(stack.trace->written()[row]);
    page.addFootnote(i18n("bands are self-attention weights"));
    page.setHint(i18n("Click a word to have it written instead."));
    page.setCaption(
        whatIf.words.contains(row) ? i18n("%1 was forced here. The decoder reads it back like any word of "
                                          "its own, so only what comes after it can change.",
                                          word)
        : row + 1 == stack.length()
            ? i18n("The last pass writes %1, and the loop stops. Every pass has read all that the passes "
                   "before it wrote.",
                   word)
            : i18n("After %1 the likeliest token is %2. Greedy search writes it, adds it to the input, "
                   "and runs the decoder again, until the end token comes.",
                   stack.quoted(row), word));
    page.setNotes(
        i18n("The encoder runs once; the decoder runs once for each token. Taking the likeliest token "
             "every time is greedy search. A choice is never taken back, so one wrong word can lead the "
             "rest astray. Beam search keeps several beginnings and compares them later."));
}

void probabilities(Page& page) {
    constexpr int listed = 6;
    const Theme& theme = page.theme();
    const Stack stack = bundledDecoder(page);
    const int row = chooseRow(page, stack, closestCall(stack));
    const auto isNear = [](float a, float b) { return std::abs(a - b) < 0.01F; };
    const auto slid = static_cast<float>(page.control(controls::temperature));
    const float temperature = isNear(slid, 1) ? 1 : slid;
    const TracePtr trace = rerun(page, stack, {.temperature = temperature});
    const std::vector<Candidate> best = trace->candidates(row, listed);
    const Vector logits = trace->row({Kind::Decoder, Stage::Logits}, row);

    std::vector<RankedBar> scores = candidateBars(page, trace, row, listed, Stage::Logits);
    const std::vector<RankedBar> chances = candidateBars(page, trace, row, listed);
    const QString others = i18n("all others");
    const auto shared = [&](float at) {
        const bool chosen = at == temperature;
        const Matrix all = softmax(Matrix(logits / at));
        std::vector<RankedBar> bars = chosen ? chances : scores;
        double rest = 1;
        for (int i = 0; i < std::ssize(bars); ++i) {
            const double share = all(0, best[i].token.id);
            bars[i] = {page.isNarrow() ? bars[i].name : "", share, shareText(share), {}, i == 0, bars[i].pin};
            rest -= share;
        }
        bars.push_back({page.isNarrow() ? others : "", rest, shareText(rest), theme.muted});
        const QString effect = at < 1 ? i18n("sharper") : at > 1 ? i18n("flatter") : i18n("unchanged");
        return panelOf(
            columnOf({mathOf("$T = " + plainNumber(at) + "$: " + effect), rankedBarsOf(bars, 1, 150)},
                     {.gap = 10}),
            {chosen ? theme.weight : QColor(), 10});
    };
    std::array<float, 3> temperatures{isNear(temperature, 0.5) ? 1 : 0.5F, temperature,
                                      isNear(temperature, 2) ? 1 : 2.0F};
    std::ranges::sort(temperatures);
    const Nodes panels{shared(temperatures[0]), shared(temperatures[1]), shared(temperatures[2])};
    for (RankedBar& bar : scores)
        bar.strong = &bar == &scores.front();
    scores.push_back({.name = others, .text = "…", .colour = theme.muted});
    const Node scored = panelOf(
        columnOf({mathOf(i18n("logits $z$")), rankedBarsOf(scores, std::max(1.0, scores.front().value), 110)},
                 {.gap = 10}),
        {.padding = 10});

    const auto sized = [&](const char* name, qsizetype size, double width, const QColor& colour) {
        return titled({}, blockOf(name, colour, {.size = {width, 44}}), {},
                      i18n("%1 numbers", static_cast<int>(size)));
    };
    const Node all = sized("$z$", logits.size(), 300, theme.muted);
    const Node path = rowOf(
        {WrittenSoFar(theme, *trace, row, decoderColour(theme)).line, stepArrow(i18n("Decoder")),
         sized("$h$", stack.model->info().width, 100, decoderColour(theme)), stepArrow(i18n("linear")), all},
        {.gap = 12});
    page.show(columnOf(
        {path, rowOf({scored, stepArrow("$\\text{softmax}(z/T)$"), rowOf(panels, {.gap = 10})}, {.gap = 8})},
        {.gap = 36}));

    page.add(arrow(all, scored, {.route = LinkStyle::Route::Elbow, .from = Side::Bottom, .to = Side::Top}));

    page.setNumbers(probabilityTable(best));
    page.setCaption(
        i18n("After %1, the highest logit is that of %2, and softmax gives it %3. The temperature T "
             "changes how sure the choice is, but never the order.",
             stack.quoted(row), quotedToken(best[0].token), shareText(best[0].probability)));
    page.setNotes(i18n(
        "The output matrix has a column for each word, and a word’s score, or logit, is that column’s dot "
        "product with the last vector. The translations here always take the likeliest word, which is greedy "
        "search, so the temperature doesn’t change them. It matters when the next word is drawn at random, "
        "as chat models do. Beam search instead keeps several beginnings and compares them later."));
}

} // namespace attnlab::lessons::decoder
