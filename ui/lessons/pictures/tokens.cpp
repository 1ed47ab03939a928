// From pixels to tokens.

#include "ui/lessons/common/enlarged.h"
#include "ui/lessons/cost/parts.h"
#include "ui/lessons/pictures/lesson.h"
#include "ui/lessons/pictures/parts.h"

namespace attnlab::lessons::pictures {
namespace {

/// The most pixels across a square that has its numbers written on it.
constexpr int numberedSide = 4;

/// Writes a number on each pixel of a small square.
Sketch pixelNumbers(const QImage& pixels, const QStringList& texts, const std::optional<Pin>& first = {}) {
    return [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const int side = pixels.width();
        const CellGrid grid{box, {0, side}, {0, side}};
        for (int i = 0; i < texts.size(); ++i) {
            const QRectF cell = grid.cell(i / side, i % side);
            drawLabel(part, texts[i], cell.center(),
                      {metrics.text(wordSize::label), inkOn(pixels.pixelColor(i % side, i / side))});
            if (first)
                part.figure().grids.push_back(
                    {cell, {first->cell.row, 1}, {i, 1}, {first->source, first->cell.site}, cell});
        }
    };
}

Node underneath(const Node& part, const QString& heading, const QString& note, const QColor& colour = {}) {
    return columnOf({part, headingOf(heading, colour), textOf(note, {wordSize::label})},
                    {.gap = 6, .centreOn = 0});
}

/// Frames a part of the picture, and fans it out to where it is enlarged.
void enlarge(Page& page, const Anchor& small, const Node& large) {
    const QColor colour = accent(page.theme(), 4);
    page.add(outline(small, colour, false, 1));
    page.add(outline(large, colour, false, 1));
    if (page.isNarrow())
        return;
    for (const double down : {0.0, 1.0}) {
        Link edge = arrow(small.at(1, down), Anchor(large).at(0, down),
                          {.colour = colour, .head = false, .route = LinkStyle::Route::Straight});
        edge.behind = false;
        page.add(edge);
    }
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    const int side = std::min(numberedSide, sight.input.patch), patch = tellingPatch(sight);
    const int width = sight.picture.width(), height = sight.picture.height();
    QRect crop(0, 0, side, side);
    crop.moveCenter(sight.pixelsOf(patch).center());
    crop.moveTopLeft({std::max(0, crop.left()), std::max(0, crop.top())});
    const QImage pixels = sight.picture.copy(crop);
    Table numbers{Matrix(side, side)};
    QStringList texts;
    for (int i = 0; i < side * side; ++i) {
        const int brightness = qGray(pixels.pixel(i % side, i / side));
        numbers.values(i) = static_cast<float>(brightness);
        texts << asText(brightness);
    }
    const std::int64_t count = std::int64_t{width} * height;
    const QString tokens = cost::groupedDigits(count), scores = cost::groupedDigits(count * count);

    const Node picture = wholePictureOf(sight, 320);
    const Node closeUp = pixelsOf(sight, crop, 320, pixelNumbers(pixels, texts));
    const Node table = panelOf(
        atLeast({320, 320}, columnOf({textOf(tokens + " × " + tokens, {wordSize::token, theme.weight}),
                                      textOf(scores, {scores.size() > 9 ? 34 : 52, theme.weight, true})})),
        {theme.weight, 0});
    page.show(
        rowOf({underneath(picture, i18n("a picture"), i18n("%1 × %2 = %3 pixels", width, height, tokens)),
               space(10), underneath(closeUp, i18n("no words"), i18n("only each pixel’s brightness")),
               stepArrow(i18n("a token each?")),
               underneath(table, i18n("too many scores"), i18n("in every head and layer"), theme.weight)},
              {.gap = 16}));
    enlarge(page,
            shareOf(picture, {1.0 * crop.left() / width, 1.0 * crop.top() / height, 1.0 * side / width,
                              1.0 * side / height}),
            closeUp);
    page.setNumbers(numbers);
    page.setCaption(i18n("A Transformer reads tokens, and a picture has only pixels. One pixel means almost "
                         "nothing, and with a token for each, even this picture needs %1 scores.",
                         scores));
    page.setNotes(
        i18n("A photograph from a phone has over ten million pixels, and the scores grow as the square of "
             "that. Ask the room what could play the part of a word. A colour picture has three numbers "
             "for each pixel; the brightness is shown here."));
}

void patches(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    const int columns = sight.columns();
    const int firstRow = (sight.rows() - 1) / 2;
    const int rows = std::min(2, sight.rows() - firstRow);
    const bool narrow = page.isNarrow();
    const Node cut = cutPictureOf(sight, narrow ? 280 : 300);
    const double side = std::min(76.0, (narrow ? 640.0 : 500.0) / columns - 4);
    const auto dots = [&](bool any) { return any ? textOf("…", {32, theme.muted}) : Node(); };

    Nodes sentence{dots(firstRow > 0)};
    for (int row = firstRow; row < firstRow + rows; ++row) {
        const QColor colour = accent(theme, row == firstRow ? 4 : 2);
        Nodes squares, labelled;
        for (int patch = row * columns; patch < (row + 1) * columns; ++patch) {
            squares.push_back(pixelsOf(sight, sight.pixelsOf(patch), side));
            const bool numbered = side > 45 || patch % columns == 0 || patch % columns == columns - 1;
            labelled.push_back(columnOf(
                {squares.back(),
                 numbered ? textOf(asText(patch + 1), {side > 45 ? wordSize::label : 16, colour}) : Node()},
                {.gap = 8}));
        }
        sentence.push_back(rowOf(labelled, {.gap = 4, .align = Qt::AlignTop, .wraps = false}));
        const Anchor inPicture =
            shareOf(cut, sight.shareOf(row * columns) | sight.shareOf((row + 1) * columns - 1));
        const Anchor inSentence = squares.front() | squares.back();
        page.add(outline(inPicture, colour, false, -1));
        page.add(outline(inSentence, colour, false, 4));
        if (!narrow)
            page.add(arrow(inPicture, inSentence,
                           {.colour = colour,
                            .width = 3,
                            .route = LinkStyle::Route::Elbow,
                            .from = row == firstRow ? Side::Left : Side::Right,
                            .to = Side::Top}));
    }
    sentence.push_back(dots(firstRow + rows < sight.rows()));
    page.show(columnOf(
        {headingOf(i18n("%1 × %2 patches, of %3 × %3 pixels each", sight.rows(), columns, sight.input.patch)),
         cut, space(8), rowOf(sentence, {.gap = 18}),
         headingOf(i18n("a sentence of %1 tokens", sight.patches()))},
        {.gap = 6}));
    page.setNumbers(page.table(sight.trace, {Kind::Encoder, Stage::Pixels}));
    page.setCaption(
        i18n("Cut the picture into squares, and read them row by row, as on a page. Each patch plays the "
             "part of a word, and there are only %1 of them.",
             sight.patches()));
    page.setNotes(
        i18n("The paper that made this work is called “An Image is Worth 16×16 Words” (Dosovitskiy and "
             "others, 2020). It cuts a picture of 224 × 224 pixels into 196 patches. Patches of half the "
             "width would give four times the tokens, and sixteen times the scores."));
}

void embedding(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    const int patch = chosenPatch(page, sight, tellingPatch(sight)), token = patch + 1,
              side = sight.input.patch;
    const auto table = [&](Stage stage) { return page.table(sight.trace, {Kind::Encoder, stage}); };
    const Table pixels = table(Stage::Pixels), input = table(Stage::Input);
    QStringList texts;
    for (int i = 0; side <= numberedSide && i < side * side; ++i)
        texts << formatNumber(pixels.values(token, i), 1);

    const Node picture = wholePictureOf(sight, 210, patchChooser(sight));
    const Node closeUp =
        pixelsOf(sight, sight.pixelsOf(patch), 340,
                 pixelNumbers(sight.picture.copy(sight.pixelsOf(patch)), texts, pinOf(pixels, token, 0)));
    const auto vector = [&](const Table& numbers, const QString& name, const QString& note,
                            const QColor& colour) {
        return underneath(
            vectorOf(numbers, token, {.colour = colour, .decimals = 2, .upright = true, .most = 10}), name,
            note, colour);
    };
    const QString width = i18n("%1 numbers", input.columns());
    const Node sum =
        rowOf({vector(table(Stage::Embedding), i18n("content"), width, encoderColour(theme)), signOf("+"),
               vector(table(Stage::Position), i18n("position"), i18n("learned"), accent(theme, 3)),
               signOf("="), vector(input, i18n("token %1", token), width, theme.text)},
              {.gap = 8, .wraps = false});
    page.show(rowOf(
        {underneath(picture, i18n("a picture"), i18n("%1 patches", sight.patches())), space(24),
         underneath(closeUp, i18n("patch %1", token),
                    i18n("%1 × %1 × %2 colours = %3 numbers", side, sight.input.channels, pixels.columns())),
         stepArrow("$× W + b$"), sum},
        {.gap = 8}));
    enlarge(page, shareOf(picture, sight.shareOf(patch)), closeUp);
    page.setNumbers(input);
    page.addFootnote(i18n("numbers are rounded"));
    page.setCaption(
        i18n("A word looks its vector up in a table. A patch computes its own: its pixels, written in one "
             "row, times a learned matrix. Then its position is added, as for a word."));
    page.setNotes(
        i18n("The pixels are first scaled to lie around 0, and the patch shows those of the first colour; in "
             "a grey picture the colours are equal. The same matrix W serves every patch, so programs write "
             "this as a convolution whose stride is the patch’s width. From here on, nothing in the model "
             "is special to pictures."));
}

void model(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    const QColor colour = encoderColour(theme);
    const bool narrow = page.isNarrow();
    constexpr double side = 76, gap = 14;
    const Span shown = Span::around(tellingPatch(sight), sight.patches(), narrow ? 4 : 7);
    const auto dots = [&](bool any) {
        return any ? atLeast({40, 0}, textOf("…", {32, theme.muted})) : Node();
    };
    const Node extra = blockOf("[CLS]", colour, {.size = {side + 20, side}, .solid = true});
    Nodes inputs{extra}, line{extra, dots(shown.first > 0)};
    for (const int patch : shown.indices()) {
        inputs.push_back(pixelsOf(sight, sight.pixelsOf(patch), side));
        line.push_back(inputs.back());
    }
    line.push_back(dots(shown.end() < sight.patches()));
    const double width = (shown.count + 1) * (side + gap) + 130;
    const auto sublayer = [&](const QString& name) {
        return blockOf(name, colour, {.size = {width - 60, 44}});
    };
    const Node encoder =
        panelOf(columnOf({headingOf(i18n("Encoder: %1 layers", sight.model->info().encoderLayers), colour),
                          sublayer(i18n("feed-forward")), sublayer(i18n("self-attention"))},
                         {.gap = 8}),
                {colour, 14, false, 3});
    const Node result = blockOf("[CLS]", colour, {.size = {side + 20, side}, .solid = true});
    const bool labelled = !bestLabel(sight).isEmpty();
    const Node top = rowOf({result, stepArrow(labelled && !narrow ? i18n("linear + softmax") : QString()),
                            enlarged(narrow ? 1 : 1.2, answerOf(page, sight, narrow ? 150 : 300))},
                           {.gap = 16, .wraps = false});
    const Node tokens = rowOf(line, {.gap = gap, .wraps = false});
    const Node picture = cutPictureOf(sight, 280);
    page.show(
        rowOf({columnOf({top, encoder, tokens}, {.gap = 40, .align = Qt::AlignLeft}), picture}, {.gap = 40}));
    const auto edge = [encoder](const Node& under, bool upper) {
        return Anchor([=] {
            return rectAround(
                {under->box().center().x(), upper ? encoder->box().top() : encoder->box().bottom()}, 1, 1);
        });
    };
    for (const Node& input : inputs)
        page.add(arrow(input, edge(input, false), {.colour = colour, .width = 2.5}));
    page.add(arrow(edge(result, true), result, {.colour = colour, .width = 3}));
    if (!narrow)
        page.add(
            arrow(picture, tokens,
                  {.width = 2.5, .route = LinkStyle::Route::Elbow, .from = Side::Bottom, .to = Side::Right}));
    page.setNumbers(answerTable(page, sight));
    page.setCaption(
        labelled ? i18n("An extra learned vector, the class token [CLS], goes through the encoder with the "
                        "patches. Only its output is read, and it says %1.",
                        inQuotes(bestLabel(sight)))
                 : i18n("An extra learned vector, the class token [CLS], goes through the encoder with the "
                        "patches. Its output stands for the whole picture."));
    page.setNotes(
        i18n("This is BERT’s design with patches for words. There is no mask, so every patch sees every "
             "other from the first layer on. The class token starts the same for every picture: all that it "
             "knows at the end, it has gathered by attention."));
}

} // namespace attnlab::lessons::pictures
