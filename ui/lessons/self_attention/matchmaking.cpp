// Queries, keys and values as three people's profiles.

#include "core/formats/attend_file.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/self_attention/lesson.h"

namespace attnlab::lessons::self_attention {
namespace {

constexpr int people = 3;
constexpr double queryLeft = 168;
constexpr double keyLeft = 432;
constexpr double valueLeft = 808;
constexpr double resultLeft = 1072;

QRectF profileAt(double left, int person) {
    return {left, 226.0 + 140 * person, 168, 56};
}

void drawPerson(Page& page, int person, const QString& name, bool seeking) {
    const Theme& theme = page.theme();
    const Part part = page.part("person", person);
    const double y = profileAt(0, person).center().y();
    const QColor colour = seeking ? theme.query : theme.muted;
    drawPanel(part, {40, y - 62, 954, 124});
    drawCircle(part, {102, y - 32}, 15, {.fill = colour});
    QPainterPath shoulders(QPointF(128, y + 12));
    shoulders.arcTo(QRectF(76, y - 14, 52, 52), 0, 180);
    shoulders.closeSubpath();
    part.add(PathMark{shoulders, {.fill = colour}});
    drawLabel(part, name, {102, y + 35}, {textSize::token, seeking ? theme.query : theme.text, seeking});
    part.add(
        Hotspot{{50, y - 56, 104, 112}, i18n("Let %1 do the looking", name), setControl("seeker", person)});
}

void drawProfileHeading(const Part& part, const QRectF& strip, double y, const QString& role,
                        const QString& meaning, const QColor& colour) {
    const double x = strip.center().x();
    drawMathLabel(part, role, {x, y}, {textSize::caption, colour, true});
    drawLabel(part, meaning, {x, y + 32}, {18, colour});
    const QStringList traits{i18n("wit"), i18n("sport"), i18n("food")};
    for (int trait = 0; trait < traits.size(); ++trait)
        drawLabel(part, traits[trait], {x + (trait - 1) * strip.width() / 3, y + 68},
                  {textSize::smallest, part.theme().muted});
}

} // namespace

void matchmaking(Page& page) {
    const Theme& theme = page.theme();
    const QStringList names{i18n("Ann"), i18n("Ben"), i18n("Cleo")};
    const int seeker = page.choice("seeker", i18n("Who is looking"), names);
    const Table wants = page.editable("wants", Matrix{{2, 0, 1}, {0, 2, 0}, {1, 0, 2}});
    const Table shows = page.editable("shows", Matrix{{0, 2, 1}, {2, 0, 0}, {1, 1, 1}});
    const Table brings = page.editable("brings", Matrix{{1, 3, 0}, {3, 0, 1}, {0, 1, 3}});
    const TracePtr trace =
        traceOf({.Q = wants.values.cast<double>(),
                 .K = shows.values.cast<double>(),
                 .V = brings.values.cast<double>(),
                 .tokens = {names[0].toStdString(), names[1].toStdString(), names[2].toStdString()}});
    const Table weights = page.table(trace, {Kind::Encoder, Stage::Weights});
    const Vector matches = trace->row({Kind::Encoder, Stage::Products}, seeker);
    const ColourScale scale = sharedScale({wants.values, shows.values, brings.values});
    const auto strip = [&](const QColor& colour) { return StripOptions{colour, scale, 0, true}; };
    const QRectF result = profileAt(resultLeft, 1);

    for (int person = 0; person < people; ++person)
        drawPerson(page, person, names[person], person == seeker);
    for (int person = 0; person < people; ++person) {
        const double weight = weights.values(seeker, person);
        const QRectF key = profileAt(keyLeft, person);
        const QRectF value = profileAt(valueLeft, person);
        const double y = key.center().y();
        drawStrip(page.part("query", person).faded(person == seeker ? 1 : 0.4), profileAt(queryLeft, person),
                  wants, person, strip(theme.query));
        drawCurvedArrow(page.part("compare", person), rightOf(profileAt(queryLeft, seeker), 4),
                        leftOf(key, 4), {.stroke = theme.query, .width = 2.5}, Qt::Horizontal);
        drawStrip(page.part("key", person), key, shows, person, strip(theme.key));
        drawLabel(page.part("match", person), plainNumber(matches[person]), {650, y}, {26, {}, true},
                  Qt::AlignHCenter, 84);
        drawWeightBar(page.part("weight", person), {746, y + 44}, {60, 76}, weight, theme.weight);
        drawStrip(page.part("value", person), value, brings, person, strip(theme.value));
        drawRibbon(page.part("share", person), rightOf(value, 2), leftOf(result, 2), 44 * weight, theme.value,
                   Qt::Horizontal);
    }
    drawStrip(page.part("result"), result, page.table(trace, {Kind::Encoder, Stage::HeadOutput}), seeker,
              strip(theme.value));
    drawProfileHeading(page.part("queries"), profileAt(queryLeft, 0), 108, i18n("query $q$"),
                       i18n("what I look for"), theme.query);
    drawProfileHeading(page.part("keys"), profileAt(keyLeft, 0), 108, i18n("key $k$"),
                       i18n("how I present myself"), theme.key);
    drawProfileHeading(page.part("values"), profileAt(valueLeft, 0), 108, i18n("value $v$"),
                       i18n("what I really bring"), theme.value);
    drawProfileHeading(page.part("outcome"), result, result.top() - 86, i18n("output $z$"),
                       i18n("what %1 gets", names[seeker]), theme.value);
    drawLabel(page, i18n("match"), {650, 140}, {18, theme.muted});
    drawFormula(page, R"(\q{q}·\k{k})", {650, 172}, {24});
    drawLabel(page, i18n("weight"), {746, 114}, {18, theme.weight});
    drawLabel(page, "÷ √3", {746, 148}, {textSize::smallest, theme.muted});
    drawLabel(page, "softmax", {746, 174}, {textSize::smallest, theme.muted});
    drawFormula(page.part("formula"), R"(\v{z} = \sum_j \w{α_j}\,\v{v_j})", bottomOf(result, 56), {28});
    drawFormula(page.part("weighing"), R"(\w{α} = \text{softmax}(\q{q}·\k{k}\,/\sqrt{3}))", {1122, 566},
                {22});

    const int best = largestAt(weights.values.row(seeker));
    page.setLegend(scale);
    page.setNumbers(weights);
    page.addFootnote(i18n("Made by hand: click a number to change it"));
    page.setCaption(
        i18n("%1’s query is compared with every key, %1’s own too. The best match is %2, whose value makes "
             "up %3 of the output. Keys decide who is heard; values are what is passed on.",
             names[seeker], names[best], formatPercent(weights.values(seeker, best))));
    page.setNotes(
        i18n("In the attention lesson the decoder asked and the encoder answered. In self-attention every "
             "token of one sentence does both. It needs three vectors because the roles differ: what a verb "
             "looks for, such as its subject, is not what it offers to others, and what makes it easy to "
             "find need not be what is worth passing on. The matches are divided by √3 before softmax; a "
             "later step says why. In a real model the columns have no names."));
}

} // namespace attnlab::lessons::self_attention
