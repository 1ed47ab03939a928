// Two simple ways to number positions, and why they fail.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

/// The share of a spread's width that lies before 0, and after 1.
constexpr double spreadMargin = 0.06;

/// With a third decimal where that makes it exact, so that equal steps add up as written.
QString fractionText(double value) {
    const double thousandths = std::round(1000 * value);
    const bool exact = std::abs(1000 * value - thousandths) < 1e-6;
    return exact && std::fmod(thousandths, 10) != 0 ? formatNumber(value, 3) : plainNumber(value);
}

double fractionStep(qsizetype count) {
    return 1.0 / static_cast<double>(std::max<qsizetype>(count - 1, 1));
}

/// Words spread evenly from 0 to 1, with a hop for each step that `gap` covers.
Node spreadOf(const QStringList& words, double gap, const QColor& colour) {
    const auto count = static_cast<int>(words.size());
    const double step = fractionStep(count);
    double ems = 0;
    for (const QString& word : words)
        ems = std::max(ems, LineWidth(word).at(1));
    struct Plan {
        double width, pitch;
        int size;
        bool turned, cropped;
    };
    const auto planFor = [=](const Metrics& metrics, double room) {
        const double width = std::clamp(room, 400.0, metrics(1100));
        const double pitch = step * (1 - 2 * spreadMargin) * width;
        const double level = std::min(pitch - 4, 2 * spreadMargin * width) / ems;
        const bool turned = level < 18;
        const double fitting = turned ? std::min(pitch / 1.15, 20.0) : level;
        return Plan{width, pitch, std::clamp(static_cast<int>(fitting), 16, metrics.text(wordSize::token)),
                    turned, fitting < 16};
    };
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        const Plan plan = planFor(metrics, room.width());
        return Extent(plan.width, (plan.turned ? ems : 1.3) * plan.size + metrics(26) + 40);
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Plan plan = planFor(metrics, box.width());
        const auto at = [&](int t) {
            return QPointF(box.left() + spreadMargin * box.width() + t * plan.pitch, box.bottom() - 36);
        };
        drawLine(part.sub("line"), {at(0), at(count - 1)}, {.stroke = colour, .width = 2});
        const int valueEvery = static_cast<int>(std::ceil(66 / plan.pitch));
        for (int t = 0; t < count; ++t) {
            if (const QPointF lift(0, -metrics(26)); t + 1 < count && (t + 1) * step < gap + 1e-9) {
                QPainterPath hop(at(t));
                hop.cubicTo(at(t) + lift, at(t + 1) + lift, at(t + 1));
                part.sub("hop", t).add(PathMark{hop, {.stroke = colour, .width = 3.5}});
            }
            drawCircle(part.sub("dot", t), at(t), std::min(7.0, plan.pitch / 3), {.fill = colour});
            if (t == count - 1 || (t % valueEvery == 0 && t + valueEvery < count))
                part.add(
                    Hotspot{.area = drawLabel(part.sub("value", t), fractionText(t * step),
                                              at(t) + QPointF(0, 23), {wordSize::number, part.theme().muted}),
                            .working = [=] {
                                return QString("%1 = %2 / (%3 − 1)")
                                    .arg(formatNumber(t * step, 4), asText(t), asText(count));
                            }});
            const QPointF foot = at(t) - QPointF(0, metrics(26));
            if (plan.cropped && t > 0 && t + 1 < count)
                continue;
            if (plan.turned)
                drawRotatedLabel(part.sub("word", t), words[t], foot, -90, {plan.size});
            else
                drawLabel(part.sub("word", t), words[t], foot - QPointF(0, 0.65 * plan.size), {plan.size});
        }
        if (plan.cropped)
            drawLabel(part.sub("gap"), gapText(count - 2), {box.center().x(), at(0).y() - metrics(26) - 12},
                      {wordSize::note, part.theme().muted});
    });
}

/// The rows with start, start + 1, … added to them.
Matrix counted(const Matrix& rows, int start) {
    return (rows +
            countingPositions(static_cast<int>(rows.rows()), static_cast<int>(rows.cols())).cast<float>())
               .array() +
           static_cast<float>(start - 1);
}

double cosineOfFirstRows(const Matrix& rows) {
    return std::clamp(rows.row(0).cast<double>().normalized().dot(rows.row(1).cast<double>().normalized()),
                      -1.0, 1.0);
}

/// Two arrows at the angle that the first two rows make, in all their dimensions.
Node angleOf(const Matrix& rows, const QStringList& words, const QColor& first, const QColor& second) {
    const double cosine = cosineOfFirstRows(rows), angle = std::acos(cosine);
    const Node arrows = planeOf({-1.05, -0.03, 2.1, 1.31}, {{260, 162}, {260, 162}}, [=](Plane& plane) {
        plane.wedge({}, 0.62, M_PI / 2 - angle / 2, M_PI / 2 + angle / 2,
                    {.fill = withAlpha(plane.theme().muted, 0.2)});
        plane.arrow({}, tipAt(-angle / 2), {.stroke = first, .width = 4});
        plane.arrow({}, tipAt(angle / 2), {.stroke = second, .width = 4});
        plane.label(words[0], tipAt(-angle / 2), {wordSize::label, first, true}, {-1, 1});
        plane.label(words[1], tipAt(angle / 2), {wordSize::label, second, true}, {1, 1});
    });
    const QString working =
        QString("cos = a · b / (‖a‖ ‖b‖) = %1 / (%2 × %3) = %4")
            .arg(formatNumber(rows.row(0).dot(rows.row(1)), 1), formatNumber(rows.row(0).norm(), 2),
                 formatNumber(rows.row(1).norm(), 2), formatNumber(cosine, 5));
    return columnOf({arrows, textOf(degreesText(angle), {30, {}, true}).worked(working)}, {.gap = 2});
}

} // namespace

void counting(Page& page) {
    constexpr int farStart = 100;
    const Theme& theme = page.theme();
    const bool released = keepsFirstDefaults(page);
    const int start = page.control(controls::firstPosition, {.initial = released ? 1 : 5});
    // The running example's first two tokens need not be whole words.
    const bool untouched = !released && page.scene().text == page.pack().examples.first();
    const QString text = untouched ? page.pack().example("positions/counting") : page.scene().text;
    if (text != page.scene().text)
        page.addFootnote(i18n("a fixed example"));
    const ModelPtr model = page.model(Architecture::Transformer);
    const SelfAttentionRun stack{model, page.run(model, {.text = text.toStdString()})};
    const ColourScale scale{ColourScale::Map::Signed, -farStart, farStart, true};
    const Matrix rows = stack.trace->matrix({Kind::Encoder, Stage::Embedding});
    const Matrix embeddings = rows * std::sqrt(static_cast<float>(rows.cols()));
    const QColor colours[] = {accent(theme, 0), accent(theme, 3)};

    QStringList words;
    for (const int j : {0, 1})
        words << elided(labelOf(stack.tokens()[j]), {wordSize::label}, 110);

    const auto stageOf = [&](std::optional<int> first) {
        Table sums{first ? counted(embeddings, *first) : embeddings};
        sums.working = [=, values = sums.values](int j, int column) {
            return QString("%1 = √%2 × %3%4")
                .arg(formatNumber(values(j, column), 2), asText(rows.cols()),
                     formatNumber(rows(j, column), 3), first ? " + " + asText(*first + j) : "");
        };
        Nodes vectors;
        for (const int j : {0, 1}) {
            const Node name =
                first ? textOf("+" + asText(*first + j), {wordSize::label, positionColour(theme), true})
                      : Node();
            vectors.push_back(name);
            vectors.push_back(framed(page, vectorOf(sums, j, {.scale = scale, .most = 3}), colours[j]));
        }
        const QString heading =
            first ? i18n("if at positions %1 and %2", *first, *first + 1) : i18n("the words alone");
        return panelOf(
            columnOf({textOf(heading, {wordSize::label, first ? positionColour(theme) : theme.text, true}),
                      angleOf(sums.values, words, colours[0], colours[1]),
                      gridOf({{vectors[0], vectors[1]}, {vectors[2], vectors[3]}},
                             {.columnGap = 10, .rowGap = 10, .firstColumn = Qt::AlignRight})},
                     {.gap = 14}),
            {.padding = 12});
    };
    page.show(columnOf(
        {rowOf({stageOf({}), stageOf(start), stageOf(farStart)}, {.gap = 18}),
         noteOf(i18n("The arrows show only directions; each angle is that of all %1 numbers.", rows.cols()),
                1000)},
        {.gap = 8}));

    page.setNumbers({counted(embeddings, start), labelsOf(stack.tokens())});
    page.setLegend(scale);
    page.setCaption(
        i18n("Why not just add the position’s number? Far into a text it swamps the word: %1 and %2 "
             "end up only %3 apart. Positions need numbers that stay small.",
             stack.quoted(0), stack.quoted(1),
             degreesText(std::acos(cosineOfFirstRows(counted(embeddings, farStart))))));
    page.setNotes(
        i18n("A first attempt: add the token’s position to every one of its numbers. "
             "A step is then the same in every sentence, but the values have no bound. Far into a "
             "text every vector points the same way, and the word is a ripple on top. The embeddings "
             "are shown multiplied by √d, as the model uses them."));
}

void fractions(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = page.model(Architecture::Transformer);
    std::vector<Token> own = model->sourceTokenizer().encode(page.scene().text.toStdString());
    while (own.size() > 2 && asText(own.back().text)[0].isPunct())
        own.pop_back();
    if (own.size() < 2)
        own = bundledEncoder(page).tokens();
    const auto count = static_cast<int>(own.size());
    // At first, one step of the shorter text is about two of the longer.
    const int telling = count <= 7 ? 2 * count - 1 : std::min((count + 1) / 2, 9);
    const int length =
        page.control(controls::spread,
                     {.initial = keepsFirstDefaults(page) ? std::nullopt : std::optional<double>(telling)});
    QStringList words = labelsOf(own);
    std::ranges::transform(words, words.begin(), shortLabel);
    const double gap = fractionStep(std::min(count, length));

    Nodes spreads;
    const auto textSpread = [&](const QStringList& text, const QColor& colour) {
        const QString hops = plainNumber(gap / fractionStep(text.size()));
        const Node steps = textOf(
            hops == "1" ? i18n("among %1 tokens, %2 is one step", text.size(), fractionText(gap))
                        : i18n("among %1 tokens, %2 is %3 steps", text.size(), fractionText(gap), hops),
            {wordSize::token, colour, true});
        return columnOf(
            {spreads.emplace_back(spreadOf(text, gap, colour)),
             steps.worked(
                 QString("%1 = %2 / (1 / (%3 − 1))").arg(hops, formatNumber(gap, 4), asText(text.size())))},
            {.gap = 4});
    };
    const Node upper = textSpread(words, accent(theme, 0));
    const QStringList longText = page.pack().exampleRow("positions/fractions", 1)[0].simplified().split(' ');
    page.pack().requireOfExample("positions/fractions", longText.size() >= length);
    const Node lower = textSpread(longText.mid(0, length), accent(theme, 3));
    page.show(columnOf({rowOf({formulaOf(R"(\text{PE}(t) = t\,/\,(N - 1))"),
                               noteOf(i18n("t: the token’s position, from 0; N: the number of tokens"))}),
                        upper, space(0, 30), lower},
                       {.gap = 10}));
    page.add(shade(Anchor(spreads[0]).at(spreadMargin, 0) |
                       Anchor(spreads[1]).at(spreadMargin + gap * (1 - 2 * spreadMargin), 1),
                   positionColour(theme), 0));

    page.addFootnote(i18n("Computed from the formula, and rounded"));
    page.setNumbers({fractionPositions(count).cast<float>(), labelsOf(own)});
    page.setCaption(
        count == length
            ? i18n("Positions from 0 to 1 stay small. But their steps agree only where two texts "
                   "have the same length, as these do.")
            : i18n("Positions from 0 to 1 stay small. But the shaded gap of %1 means “the next token” "
                   "only in the shorter text, so a rule about neighbours is hard to learn.",
                   fractionText(gap)));
    page.setNotes(
        i18n("A second attempt: give the first token 0 and the last token 1, and space the others "
             "evenly. The model needs relations such as “two tokens back”, and here that is a "
             "different amount in every sentence. A decoder has a second problem: it doesn’t know how "
             "long its sentence will be until it has finished. The lower text is model-written."));
}

} // namespace attnlab::lessons::positions
