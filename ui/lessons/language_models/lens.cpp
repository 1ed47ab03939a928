// The logit lens at one position.

#include "core/model/language/logit_lens.h"
#include "ui/figures/layout/container.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/prompt.h"
#include "ui/library/library.h"

namespace attnlab::lessons::language_models {
namespace {

/// The answer is still gaining in the last layer. A word is better than a full stop.
double formsLate(const Prompt& prompt) {
    const Candidate best = prompt.trace->candidates(prompt.row, 1).at(0);
    const LensReadings readings = readLens(*prompt.trace, std::array{prompt.row}, best.token.id);
    float below = 0;
    for (std::size_t depth = 0; depth + 1 < readings.size(); ++depth)
        below = std::max(below, readings[depth][0].probability);
    return best.probability - below + (isWordLike(best.token) ? 1 : 0);
}

/// One tall block, through which every row's arrow passes.
Link outputLayer(const Anchor& rows) {
    return {[=, name = i18n("output layer")](const Part& part, const Metrics& metrics) {
        const QColor colour = part.theme().weight;
        drawBox(part, rows.box(), {.fill = part.theme().tint(colour, 0.14), .stroke = colour, .width = 1.5});
        drawLabel(part, name, rows.box().center(), {metrics.text(wordSize::label), colour, true});
    }};
}

/// Evenly spread, with both ends.
std::vector<int> shownDepths(int layers) {
    const int steps = std::min(layers, 6);
    std::vector<int> depths;
    for (int i = 0; i <= steps; ++i)
        depths.push_back(i * layers / steps);
    return depths;
}

Node lyingBar(double share, double high, const QColor& colour, const QString& whose) {
    const QString text = decoder::shareText(share);
    return leafOf(
        [](const Metrics& metrics, QSizeF room) {
            return Extent(std::clamp(room.width(), metrics(150), metrics(380)), metrics(34));
        },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            const TextStyle style{metrics.text(wordSize::label), colour, true};
            QRectF bar = box;
            bar.setWidth(std::max(2.0, (box.width() - textWidth(">99.9%", style) - 8) * share / high));
            drawBox(part.sub("bar"), bar, {.fill = colour}, 3);
            const QString named = (whose + ' ' + text).trimmed();
            drawLabel(part.sub("number"),
                      bar.width() + 8 + textWidth(named, style) <= box.width() ? named : text,
                      rightOf(bar, 8), style, Qt::AlignLeft);
        });
}

/// A lone dot is lost in a chip.
Node guessChip(const Token& token, const ChipStyle& style) {
    const bool isStop = token.text == "." || token.text == "。";
    return isStop ? chipOf(i18n("full stop %1", quotedName(token)), style) : chipOf(nameOf(token), style);
}

QString layersName(int from, int to) {
    return to == 0          ? i18n("embeddings")
           : to - from == 1 ? i18n("layer %1", from)
                            : i18n("layers %1–%2", from, to - 1);
}

} // namespace

void lens(Page& page) {
    const Theme& theme = page.theme();
    const Prompt prompt = choosePrompt(page, formsLate, {"I want a cup of coffee.", "我想喝一杯咖啡。"});
    const int layers = prompt.trace->layers(Kind::Decoder);
    const auto read = [&](std::optional<int> followed) {
        return remembered(keyOf(prompt.trace, prompt.row, followed), [&] {
            return readLens(*prompt.trace, std::array{prompt.row}, followed, page.stop());
        });
    };
    const LensReadings likeliest = read({});
    const Token answer = prompt.token(likeliest.back()[0].id);
    const LensReadings followed = read(answer.id);
    const std::vector<int> depths = shownDepths(layers);
    float highest = 1e-6F;
    for (const int depth : depths)
        highest = std::max(highest, followed[depth][0].probability);

    const QColor colour = decoderColour(theme);
    const bool narrow = page.isNarrow();
    const auto heading = [&](const QString& text) {
        return paragraphOf(text, {wordSize::number, theme.muted}, 300);
    };
    std::vector<Nodes> rows;
    Table numbers{Matrix(std::ssize(depths), 1), {}, {labelOf(answer)}};
    const Node input = chipOf(prompt.ending());
    Node below = input;
    Nodes heads;
    std::vector<Token> guesses;
    for (int i = 0; const int depth : depths) {
        const bool top = depth == layers;
        const TracePtr trace = top ? prompt.trace : lensAt(*prompt.trace, depth);
        const Pin pin{page.sourceOf(trace), {{Kind::Decoder, Stage::Probabilities}, prompt.row, answer.id}};
        const QString name = layersName(i == 0 ? 0 : depths[i - 1], depth);
        const Node layer = blockOf(name, depth == 0 ? theme.muted : colour,
                                   {.size = {narrow ? 140.0 : 190.0, 40}, .solid = depth > 0});
        const Node head = narrow ? Node() : atLeast({170, 40}, {});
        heads.push_back(head);
        const int id = likeliest[depth][0].id;
        guesses.push_back(prompt.token(id));
        const Node word = guessChip(guesses.back(),
                                    {id == answer.id ? theme.weight : QColor(), id == answer.id, false, 24});
        const Node bar = explains(lyingBar(followed[depth][0].probability, highest, theme.weight,
                                           id == answer.id ? QString() : nameOf(answer)),
                                  pin);
        rows.insert(rows.begin(), narrow ? Nodes{layer, word, bar} : Nodes{layer, head, word, bar});
        page.add(arrow(below, layer, {.colour = colour, .width = 3, .from = Side::Top, .to = Side::Bottom}));
        const LinkStyle across{.dashed = !top, .from = Side::Right, .to = Side::Left};
        page.add(arrow(layer, narrow ? word : head, across));
        page.add(arrow(head, word, across));
        below = layer;
        numbers.rowLabels << name;
        numbers.values(i++, 0) = followed[depth][0].probability;
    }
    const Node chance = textOf(narrow ? quotedName(answer) : i18n("probability of %1", quotedName(answer)),
                               {wordSize::number, theme.weight});
    rows.insert(rows.begin(),
                narrow ? Nodes{{}, textOf(i18n("best guess"), {wordSize::number, theme.muted}), chance}
                       : Nodes{{}, {}, heading(i18n("best guess")), chance.aligned(Qt::AlignLeft)});
    rows.push_back({input});
    if (!narrow)
        page.add(outputLayer(Anchor(heads.front()) | heads.back()));
    page.show(gridOf(rows, {.columnGap = narrow ? 24.0 : 44.0, .rowGap = 20}));

    noteByteTokens(page, guesses);
    page.setNumbers(numbers);
    std::size_t settled = depths.size() - 1;
    const auto leads = [&](const std::vector<LensReading>& readings) { return readings[0].id == answer.id; };
    while (settled > 0 && std::all_of(likeliest.begin() + depths[settled - 1], likeliest.end(), leads))
        --settled;
    page.setCaption(settled == 0 ? i18n("Send the last token’s vector from each layer straight to the output "
                                        "layer, to see its guess. "
                                        "The final answer %1 leads from the embeddings on.",
                                        quotedName(answer))
                                 : i18n("Send the last token’s vector from each layer straight to the output "
                                        "layer, to see its guess. "
                                        "The final answer %1 leads from layer %2 on.",
                                        quotedName(answer), depths[settled] - 1));
    page.setNotes(i18n(
        "Each layer only adds to the vector that it is given, so the output layer, with the last norm before "
        "it, can read that vector at any height. Where the output layer shares the embedding table, the "
        "lowest reading tends to be the input token itself. The model was trained to be read only at the "
        "top, so a layer may know more than the lens shows. Explore has the lens for every position."));
}

} // namespace attnlab::lessons::language_models
