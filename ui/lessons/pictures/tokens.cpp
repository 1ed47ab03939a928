// From pixels to tokens.

#include "ui/lessons/common/enlarged.h"
#include "ui/lessons/cost/parts.h"
#include "ui/lessons/pictures/lesson.h"
#include "ui/lessons/pictures/parts.h"

#include <QTransform>

namespace attnlab::lessons::pictures {
namespace {

/// The most pixels across a square that has its numbers written on it.
constexpr int numberedSide = 4;

/// Writes a number on each pixel of a small square.
Sketch pixelNumbers(const QImage& pixels, const QStringList& texts) {
    return [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const int side = pixels.width();
        const CellGrid grid{box, {0, side}, {0, side}};
        for (int i = 0; i < texts.size(); ++i) {
            const QRectF cell = grid.cell(i / side, i % side);
            drawLabel(part, texts[i], cell.center(),
                      {metrics.text(wordSize::label), inkOn(pixels.pixelColor(i % side, i / side))});
        }
    };
}

/// A table of scores whose queries and keys are pixels. Dots stand for all but a few.
Node pixelTableOf(const QImage& pixels, double side) {
    return sketchOf({side, side}, [pixels](const Part& part, const QRectF& box, const Metrics& metrics) {
        constexpr int count = 10, gap = count - 2;
        const Theme& theme = part.theme();
        const CellGrid grid{box, {0, count}, {0, count}};
        for (int place = 1; place < count * count; ++place) {
            const int row = place / count, column = place % count;
            const int pixel = (row + column - 1) % (pixels.width() * pixels.height());
            const QRectF cell = grown(grid.cell(row, column), -1.5);
            if (row == gap || column == gap)
                for (const double step : {-8, 0, 8})
                    drawCircle(part, cell.center() + metrics(step) * QPointF(column == gap, row == gap), 1.8,
                               {.fill = theme.muted});
            else if (row == 0 || column == 0)
                drawBox(part, grown(cell, -2),
                        {.fill = pixels.pixelColor(pixel % pixels.width(), pixel / pixels.width())}, 0);
            else
                drawBox(part, cell, {.fill = theme.tint(theme.weight, 0.4)}, 4);
        }
    });
}

/// A patch's rows of pixels, end to end.
Node unrolled(const QImage& patch, QSizeF size) {
    return sketchOf(size, [patch](const Part& part, const QRectF& box, const Metrics&) {
        const CellGrid grid{box, {0, patch.height()}, {0, 1}};
        for (int row = 0; row < patch.height(); ++row) {
            const QRectF place = grid.cell(row, 0);
            const QImage pixels = patch.copy(0, row, patch.width(), 1).transformed(QTransform().rotate(90));
            part.add(CellsMark{place.adjusted(0, 0, 0, -0.06 * place.height()), pixels});
        }
    });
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
    const Node table = pixelTableOf(pixels, 320);
    page.show(rowOf(
        {underneath(picture, i18n("a picture"), i18n("%1 × %2 = %3 pixels", width, height, tokens)),
         space(10), underneath(closeUp, i18n("no words"), i18n("only each pixel’s brightness")),
         stepArrow(i18n("a token each?")),
         underneath(table, i18n("%1 scores", scores), i18n("%1 queries × %1 keys", tokens), theme.weight)},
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
    const int patch = chosenPatch(page, sight, tellingPatch(sight)), token = patch + 1;
    const auto table = [&](Stage stage) { return page.table(sight.trace, {Kind::Encoder, stage}); };
    const Table pixels = table(Stage::Pixels), input = table(Stage::Input);
    const double height = page.isNarrow() ? 200 : 380;

    const Node picture = wholePictureOf(sight, 190, patchChooser(sight));
    const Node closeUp = pixelsOf(sight, sight.pixelsOf(patch), 130);
    const Node line =
        explains(unrolled(sight.picture.copy(sight.pixelsOf(patch)), {26, height}), pinOf(pixels, token, 0));
    const Node map =
        blockOf("$× W + b$", encoderColour(theme), {.size = {150, 190}, .solid = true, .textSize = 28});
    const auto vector = [&](const Table& numbers, const QString& name, const QString& note,
                            const QColor& colour) {
        return underneath(explains(blockOf({}, colour, {.size = {44, height}}), pinOf(numbers, token, 0)),
                          name, note, colour);
    };
    const QString width = i18n("%1 numbers", input.columns());
    const Node sum =
        rowOf({vector(table(Stage::Embedding), i18n("content"), width, encoderColour(theme)), signOf("+"),
               vector(table(Stage::Position), i18n("position"), width, accent(theme, 3)), signOf("="),
               vector(input, i18n("token %1", token), width, theme.text)},
              {.gap = 0, .wraps = false});
    const Node pixelSide =
        rowOf({picture, space(20),
               underneath(closeUp, i18n("patch %1", token),
                          QString("%1 × %1 × %2").arg(sight.input.patch).arg(sight.input.channels)),
               stepArrow(), underneath(line, i18n("flattened"), i18n("%1 numbers", pixels.columns()))},
              {.gap = 6, .wraps = false});
    page.show(rowOf(
        {pixelSide, stepArrow(),
         underneath(map, i18n("linear map"), QString("%1 × %2").arg(pixels.columns()).arg(input.columns()),
                    encoderColour(theme)),
         stepArrow(), sum},
        {.gap = 6}));
    enlarge(page, shareOf(picture, sight.shareOf(patch)), closeUp);
    page.setNumbers(input);
    page.setCaption(
        i18n("A word looks its vector up; a patch computes its own. Its pixels’ numbers (width × height × "
             "colour channels) are laid end to end and multiplied by a learned matrix."));
    page.setNotes(
        i18n("The channels are red, green and blue, and in a grey picture they are equal. The pixels are "
             "first scaled to lie around 0. The same matrix W serves every patch, so programs write "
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
