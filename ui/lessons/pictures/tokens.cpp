// From pixels to tokens.

#include "ui/explore/patch_map.h"
#include "ui/lessons/cost/parts.h"
#include "ui/lessons/pictures/lesson.h"
#include "ui/lessons/pictures/parts.h"

#include <QTransform>

namespace attnlab::lessons::pictures {
namespace {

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

/// One of a patch's channels, in that channel's colour.
QImage planeOfChannel(const QImage& patch, int channel, int channels) {
    QImage plane = patch.convertToFormat(QImage::Format_RGB32);
    for (int i = 0; channels == 3 && i < plane.width() * plane.height(); ++i) {
        const QPoint at(i % plane.width(), i / plane.width());
        const int level = static_cast<int>(plane.pixel(at) >> (16 - 8 * channel)) & 0xFF;
        const auto shown = [&](int one) { return one == channel ? 70 + level * 185 / 255 : level * 3 / 5; };
        plane.setPixel(at, qRgb(shown(0), shown(1), shown(2)));
    }
    return plane;
}

/// Square, or else with its rows of pixels end to end.
Node planeNodeOf(const QImage& plane, QSizeF size, bool flat) {
    return sketchOf(size, [=](const Part& part, const QRectF& box, const Metrics&) {
        if (!flat) {
            part.add(explore::pixelsMark(box, plane));
            return;
        }
        const CellGrid grid{box, {0, plane.height()}, {0, 1}};
        for (int row = 0; row < plane.height(); ++row)
            part.add(CellsMark{grid.cell(row, 0),
                               plane.copy(0, row, plane.width(), 1).transformed(QTransform().rotate(90))});
    });
}

Node underneath(const Node& part, const QString& heading, const QString& note, const QColor& colour = {}) {
    return columnOf({part, headingOf(heading, colour), textOf(note, {wordSize::label})},
                    {.gap = 6, .centreOn = 0});
}

/// Frames a part of the picture, and fans it out to where it is enlarged.
void enlarge(Page& page, const Anchor& small, const Anchor& large) {
    const QColor colour = accent(page.theme(), 4);
    page.add(frameOf(small, colour));
    if (page.isNarrow())
        return;
    for (const double down : {0.0, 1.0}) {
        Link edge = arrow(small.at(1, down), large.at(0, down),
                          {.colour = colour, .head = false, .route = LinkStyle::Route::Straight});
        edge.behind = false;
        page.add(edge);
    }
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    const int width = sight.picture.width(), height = sight.picture.height();
    const std::int64_t count = std::int64_t{width} * height;
    constexpr std::int64_t photo = 1'000'000;
    const QString tokens = cost::groupedDigits(count), scores = cost::groupedDigits(count * count);
    const QString size = cost::bytesText(photo * photo * bytesPerNumber);

    const Node table = pixelTableOf(sight.picture.copy(sight.pixelsOf(tellingPatch(sight))), 220);
    const Node vast =
        sketchOf({320, 320}, [size](const Part& part, const QRectF& box, const Metrics& metrics) {
            drawBox(part, box, {.fill = lightTheme().weight}, 0);
            drawLabel(part, size, box.center(), {metrics.text(64), Qt::white, true});
        });
    page.show(rowOf(
        {underneath(wholePictureOf(sight, 300), i18n("a picture"),
                    i18n("%1 × %2 = %3 pixels", width, height, tokens)),
         stepArrow(i18n("a token each?")),
         underneath(table, i18n("%1 scores", scores), i18n("%1 queries × %1 keys", tokens), theme.weight),
         stepArrow(i18n("a real photo?")),
         underneath(vast, i18n("1 trillion scores"), i18n("the table for 1,000 × 1,000 pixels"),
                    theme.weight)},
        {.gap = 16}));
    page.addFootnote(i18n("not to scale"));
    page.setNumbers({Matrix{{static_cast<float>(count), static_cast<float>(count * count)},
                            {static_cast<float>(photo), static_cast<float>(photo * photo)}},
                     {},
                     {"tokens", "scores"}});
    page.setCaption(
        i18n("A picture has no words, only pixels. With a token for each, an ordinary photo is a text "
             "of a million tokens, whose scores take %1 for one head of one layer.",
             size));
    page.setNotes(
        i18n("A photograph from a phone has over ten million pixels, and the scores grow as the square of "
             "that. Ask the room what could play the part of a word. The squares are not to scale, and a "
             "score takes 2 bytes."));
}

void patches(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    const bool narrow = page.isNarrow();
    const int columns = sight.columns(), turn = (sight.rows() + 1) / 2 * columns,
              run = std::min(narrow ? 2 : 3, columns);
    const Node cut = cutPictureOf(sight, 420, patchNumbers(sight, QColor(0, 0, 0, 150)));

    // Both ends, and the turn from one row to the next.
    Nodes sentence;
    int next = 0;
    const auto add = [&](int first, int end, const QColor& colour) {
        first = std::max(first, next);
        if (first >= std::min(end, sight.patches()))
            return;
        if (first > next)
            sentence.push_back(textOf("…", {26, theme.muted}));
        Nodes squares, labelled;
        for (next = first; next < end; ++next) {
            squares.push_back(pixelsOf(sight, sight.pixelsOf(next), 66));
            labelled.push_back(
                columnOf({squares.back(), textOf(asText(next + 1), {wordSize::label, colour, true})},
                         {.gap = 10, .centreOn = 0}));
        }
        sentence.push_back(rowOf(labelled, {.gap = 4, .wraps = false}));
        if (colour.isValid()) {
            page.add(frameOf(shareOf(cut, sight.shareOf(first) | sight.shareOf(end - 1)), colour));
            page.add(outline(squares.front() | squares.back(), colour, false, 4));
        }
    };
    add(0, 1, {});
    add(turn - run, turn, accent(theme, 4));
    add(turn, turn + run, accent(theme, 2));
    add(sight.patches() - 1, sight.patches(), {});
    const std::int64_t pixels = std::int64_t{sight.picture.width()} * sight.picture.height();
    const Node saving = columnOf(
        {textOf(i18n("%1 × %1 = %2 scores", sight.patches(),
                     cost::groupedDigits(std::int64_t{sight.patches()} * sight.patches())),
                {36, theme.weight, true}),
         textOf(i18n("instead of %1", cost::groupedDigits(pixels * pixels)), {wordSize::token, theme.muted})},
        {.gap = 2});
    page.show(rowOf({columnOf({headingOf(i18n("%1 × %2 patches, of %3 × %3 pixels each", sight.rows(),
                                              columns, sight.input.patch)),
                               cut},
                              {.gap = 8, .centreOn = 1}),
                     stepArrow(),
                     columnOf({headingOf(i18n("a sentence of %1 tokens", sight.patches())),
                               rowOf(sentence, {.gap = 14, .wraps = false}), saving},
                              {.gap = 24, .centreOn = 1})},
                    {.gap = 12}));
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
    const double tallest = page.isNarrow() ? 260 : 400,
                 ratio = std::clamp(1.0 * pixels.columns() / input.columns(), 0.5, 2.0);
    const double height = tallest / std::max(1.0, ratio), share = height * ratio / sight.input.channels;

    const Node picture = wholePictureOf(sight, 210, patchChooser(sight));
    const QStringList names{i18n("red"), i18n("green"), i18n("blue")};
    Nodes planes, strips, namedPlanes;
    for (int channel = 0; channel < sight.input.channels; ++channel) {
        const QImage plane =
            planeOfChannel(sight.picture.copy(sight.pixelsOf(patch)), channel, sight.input.channels);
        planes.push_back(planeNodeOf(plane, {96, 96}, false));
        namedPlanes.push_back(columnOf(
            {planes.back(), sight.input.channels == 3 ? textOf(names[channel], {wordSize::note}) : Node()},
            {.gap = 0}));
        strips.push_back(explains(planeNodeOf(plane, {34, share}, true),
                                  pinOf(pixels, token, channel * sight.input.patch * sight.input.patch)));
        page.add(arrow(planes.back(), strips.back(), {.from = Side::Right, .to = Side::Left}));
    }
    const Node closeUp = columnOf(namedPlanes, {.gap = 10}), line = columnOf(strips, {.gap = 0});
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
        rowOf({picture, space(36),
               underneath(closeUp, i18n("patch %1", token),
                          QString("%1 × %1 × %2").arg(sight.input.patch).arg(sight.input.channels)),
               space(30), underneath(line, i18n("flattened"), i18n("%1 numbers", pixels.columns()))},
              {.gap = 6, .wraps = false});
    page.show(rowOf(
        {pixelSide, stepArrow(),
         underneath(map, i18n("linear map"), QString("%1 × %2").arg(pixels.columns()).arg(input.columns()),
                    encoderColour(theme)),
         stepArrow(), sum},
        {.gap = 6}));
    enlarge(page, shareOf(picture, sight.shareOf(patch)), planes.front() | planes.back());
    page.setNumbers(input);
    page.setCaption(
        sight.input.channels == 3 && sight.picture.allGray()
            ? i18n("The model reads red, green and blue, so the patch’s grey is copied to all three. The "
                   "numbers are laid end to end and multiplied by a learned matrix; a position is added.")
            : i18n("A word looks its vector up; a patch computes its own. Its numbers are laid end to end "
                   "and multiplied by a learned matrix; a position is added."));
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
    constexpr double side = 72, gap = 14;
    const int telling = tellingPatch(sight), column = sight.placeOf(telling).x();
    Span shown = Span::around(column, sight.columns(), narrow ? 4 : 7);
    shown.first += telling - column;
    const auto dots = [&](bool any) { return atLeast({36, 0}, textOf("…", {32, theme.muted}).hidden(!any)); };
    const Node extra = blockOf("[CLS]", colour, {.size = {side + 20, 48}, .solid = true});
    Nodes inputs, line{dots(shown.first > 0)};
    for (const int patch : shown.indices()) {
        inputs.push_back(pixelsOf(sight, sight.pixelsOf(patch), side));
        line.push_back(inputs.back());
    }
    line.push_back(dots(shown.end() < sight.patches()));
    const double width = shown.count * (side + gap) + 210;
    const Node band = blockOf(i18n("linear map + position"), accent(theme, 3), {.size = {width - 124, 48}});
    const auto sublayer = [&](const QString& name) {
        return blockOf(name, colour, {.size = {width - 52, 44}});
    };
    const Node encoder =
        panelOf(columnOf({headingOf(i18n("Encoder: %1 layers", sight.model->info().encoderLayers), colour),
                          sublayer(i18n("feed-forward")), sublayer(i18n("self-attention"))},
                         {.gap = 5}),
                {colour, 14, false, 3});
    const Node result = blockOf("[CLS]", colour, {.size = {side + 20, 48}, .solid = true});
    const bool labelled = !bestLabel(sight).isEmpty();
    const Node top = rowOf({result, stepArrow(labelled && !narrow ? i18n("linear + softmax") : QString()),
                            answerOf(page, sight, narrow ? 150 : 300)},
                           {.gap = 16, .wraps = false});
    const Node tokens = rowOf(line, {.gap = gap, .wraps = false});
    const Node picture = cutPictureOf(sight, 300);
    const Node embedded =
        rowOf({extra, columnOf({band, tokens}, {.gap = 28, .centreOn = 0})}, {.gap = 16, .wraps = false});
    page.show(
        rowOf({picture, columnOf({top, encoder, space(0), embedded}, {.gap = 16, .align = Qt::AlignLeft})},
              {.gap = 60}));
    const auto edge = [](const Node& of, const Node& under, bool upper) {
        return Anchor([=] {
            return rectAround({under->box().center().x(), upper ? of->box().top() : of->box().bottom()}, 1,
                              1);
        });
    };
    const LinkStyle up{.colour = colour, .width = 2.5};
    for (const Node& input : inputs) {
        page.add(arrow(input, edge(band, input, false), up));
        page.add(arrow(edge(band, input, true), edge(encoder, input, false), up));
    }
    page.add(arrow(extra, edge(encoder, extra, false), up));
    page.add(arrow(edge(encoder, result, true), result, up));
    const Anchor taken = shareOf(picture, sight.shareOf(shown.first) | sight.shareOf(shown.end() - 1));
    page.add(frameOf(taken, accent(theme, 4)));
    page.add(outline(inputs.front() | inputs.back(), accent(theme, 4), false, 4));
    if (!narrow)
        page.add(arrow(picture, tokens,
                       {.colour = accent(theme, 4),
                        .width = 3,
                        .route = LinkStyle::Route::Elbow,
                        .from = Side::Bottom,
                        .to = Side::Left}));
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
