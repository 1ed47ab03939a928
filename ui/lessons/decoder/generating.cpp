// Writing a translation: the loop.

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

/// The last row of what the decoder is given: the start token, or a whole prompt.
int firstWritingRow(const SelfAttentionRun& stack) {
    return stack.trace->promptLength() - 1;
}

/// One turn of the loop.
struct Pass {
    Node frame;
    Node newestInput;
    Node output;
};

Pass passOf(Page& page, const SelfAttentionRun& stack, const std::optional<Table>& weights, int row) {
    constexpr int candidates = 3;
    const Theme& theme = page.theme();
    const QColor colour = decoderColour(theme);
    const WrittenSoFar inputs(theme, *stack.trace, row, theme.weight);
    const int step = row - firstWritingRow(stack);
    std::vector<RankedBar> bars = candidateBars(page, stack.trace, row, candidates);
    for (RankedBar& bar : bars)
        bar.click = forceWord(step, bar.pin->cell.column);
    const Node block = blockOf(i18n("Decoder"), colour, {.size = {130, 50}, .solid = true});
    const Node output = chipOf(stack.trace->written()[row], {theme.weight, true});
    for (int i = inputs.first; i <= row; ++i) {
        const Node& chip = inputs.chips[i - inputs.first];
        const double across = (i - inputs.first + 1.0) / static_cast<double>(inputs.chips.size() + 1);
        page.add(weights ? ribbon(chip, block, weights->values(row, i), colour, 26)
                         : arrow(chip, Anchor(block).at(across, 1.04),
                                 {.colour = colour, .route = LinkStyle::Route::Straight, .from = Side::Top}));
    }
    const Node source = stack.continues() ? Node()
                                          : blockOf(i18n("encoded"), encoderColour(theme),
                                                    {.size = {0, 36}, .textSize = wordSize::note});
    if (source)
        page.add(arrow(source, block, {encoderColour(theme), 2.5}));
    const Node inside = columnOf({label(i18n("pass %1", step + 1), theme.muted), output, stepArrow({}, true),
                                  rankedBarsOf(bars, 1, 110), stepArrow({}, true),
                                  rowOf({source, block}, {.gap = 24, .centreOn = 1, .wraps = false}),
                                  space(34, 56), inputs.line},
                                 {.gap = 4});
    return {panelOf(atLeast({300, 0}, inside), {.padding = 10}), inputs.chips.back(), output};
}

} // namespace

void generate(Page& page) {
    constexpr int framesShown = 3;
    const Theme& theme = page.theme();
    constexpr int continuation = 8;
    const SelfAttentionRun original = ownTranslation(page, continuation);
    const Intervention whatIf{.words = forcedIds(page, *original.model)};
    const SelfAttentionRun stack = ownTranslation(page, continuation, whatIf);
    const int start = firstWritingRow(stack), steps = stack.length() - start;
    const int step =
        page.control(controls::rowsReached,
                     {.high = steps - 1,
                      .initial = keepsFirstDefaults(page) ? steps / 2 : std::min(framesShown, steps) - 1,
                      .walked = true,
                      .resettable = false});
    const int row = start + step;
    const bool ends = stack.trace->written().back().special;
    std::optional<Table> weights;
    if (showsWeights(page)) {
        weights = page.table(stack.trace, siteOf(chooseAnyHead(page, stack), Stage::Weights));
        page.addFootnote(i18n("bands are self-attention weights"));
    }

    const int first = std::max(start, row + 1 - framesShown);
    Nodes frames;
    Pass before;
    for (int i = first; i < std::min(first + framesShown, stack.length()); ++i) {
        const Pass pass = passOf(page, stack, weights, i);
        frames.push_back(pass.frame.named(glideName("pass", i)).hidden(i > row));
        page.add(page.isNarrow() ? arrow(before.output, pass.newestInput,
                                         {.colour = theme.weight,
                                          .width = 3,
                                          .from = Side::Right,
                                          .to = Side::Right,
                                          .reach = 150.0 + 20 * (i - first)})
                                 : fedBack(before.output, before.frame, pass.newestInput, theme.weight));
        before = pass;
    }
    if (first > start)
        frames.insert(frames.begin(), label("…", theme.muted));
    if (first + framesShown < stack.length())
        frames.push_back(columnOf({label("…", theme.muted), ends ? label(i18n("until"), theme.muted) : Node(),
                                   ends ? chipOf(stack.trace->written().back()) : Node()},
                                  {.gap = 4}));
    const auto line = [&](const QString& name, const QString& text, const QColor& colour) {
        return Nodes{label(name, theme.muted),
                     paragraphOf(inQuotes(text, 90), {wordSize::label, colour}, 1000, Qt::AlignLeft)
                         .aligned(Qt::AlignLeft)};
    };
    const std::vector<Nodes> lines =
        whatIf.empty()
            ? std::vector<Nodes>{line(stack.continues() ? i18n("the text to continue")
                                                        : i18n("source, encoded once"),
                                      page.scene().text, encoderColour(theme))}
            : std::vector<Nodes>{line(i18n("original"), asText(original.trace->output()), theme.text),
                                 line(i18n("now"), asText(stack.trace->output()), theme.changed)};
    page.show(columnOf({gridOf(lines, {.columnGap = 12, .rowGap = 0, .firstColumn = Qt::AlignRight}),
                        rowOf(frames, {.gap = 36}), space(16)},
                       {.gap = 10}));

    const QString word = quotedToken(stack.trace->written()[row]);
    page.setHint(i18n("Click a word to have it written instead."));
    page.setCaption(
        whatIf.words.contains(step) ? i18n("%1 was forced here. The decoder reads it back like any word of "
                                           "its own, so only what comes after it can change.",
                                           word)
        : row + 1 == stack.length() && ends
            ? i18n("The last pass writes %1, and the loop stops. Every pass has read all that the passes "
                   "before it wrote.",
                   word)
            : i18n("After %1 the likeliest token is %2. Greedy search writes it, adds it to the input, "
                   "and runs the decoder again, until the end token comes.",
                   stack.quoted(row), word));
    page.setNotes(
        stack.continues()
            ? i18n("This model has no encoder: the text that you typed is the start of its own. Taking the "
                   "likeliest token every time is greedy search. It is stopped here after %1 tokens at most.",
                   continuation)
            : i18n(
                  "The encoder runs once; the decoder runs once for each token. Taking the likeliest token "
                  "every time is greedy search. A choice is never taken back, so one wrong word can lead the "
                  "rest astray. Beam search keeps several beginnings and compares them later."));
}

} // namespace attnlab::lessons::decoder
