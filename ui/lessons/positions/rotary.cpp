// Rotary positions.

#include "core/formats/attend_file.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

#include <QtMath>

namespace attnlab::lessons::positions {
namespace {

// One pair of columns of a hand-made query and key: unit vectors, given by their angles on the dial.
constexpr int degreesPerPosition = 10;
constexpr int unturnedQuery = 30;

/// The key stands at the earlier position of a shift, and the query at the later.
struct Turned {
    explicit Turned(Shift shift)
        : key(qDegreesToRadians(degreesPerPosition * shift.from)),
          query(qDegreesToRadians(unturnedQuery + degreesPerPosition * shift.to())) {}

    double key;
    double query;
};

QString angleWorking(Shift shift) {
    return QString("%1° = %2° + (%3 − %4) × %5°")
        .arg(unturnedQuery + degreesPerPosition * shift.offset)
        .arg(unturnedQuery)
        .arg(shift.to())
        .arg(shift.from)
        .arg(degreesPerPosition);
}

} // namespace

Node dialOf(Shift shift, double least, double most, bool explained) {
    const Turned now(shift), before({});
    return planeOf({-1.36, -1.36, 2.72, 2.72}, {{least, least}, {most, most}}, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        addFace(plane);
        addWedge(plane, now.key, now.query - now.key, positionColour(theme));
        const auto addArrow = [&](const char* name, double from, double to, double track,
                                  const QColor& colour) {
            constexpr int corners = 60;
            if (explained && to > from) {
                QList<QPointF> way;
                for (int i = 0; i <= corners; ++i)
                    way << tipAt(std::lerp(from, to, static_cast<double>(i) / corners), track);
                plane.line(way, {.stroke = theme.tint(colour, 0.6), .width = 2.5});
                plane.dot(way.first(), theme.tint(colour, 0.6), 3);
            }
            plane.arrow({}, tipAt(to), {.stroke = colour, .width = 4.5});
            plane.label(formulaOf(name, {explained ? 26 : 22, colour}), tipAt(to, explained ? 1.26 : 1.22),
                        {});
        };
        addArrow("k", before.key, now.key, 1.06, theme.key);
        addArrow("q", before.query, now.query, 1.12, theme.query);
        if (!explained)
            return;
        const double middle = (now.key + now.query) / 2;
        // A narrow wedge has no room for its label.
        const bool beside = shift.offset < 2;
        const QPointF place = beside ? tipAt(middle + 1.1, 0.62) : tipAt(middle, 0.68);
        if (beside)
            plane.line({tipAt(middle, 0.6), tipAt(middle + 0.72, 0.6)},
                       {.stroke = positionColour(theme), .width = 1.5});
        const QRectF written =
            drawLabel(plane.part().sub("angle"), degreesText(now.query - now.key), plane.map(place),
                      {plane.metrics().text(wordSize::number), positionColour(theme), true});
        plane.part().add(Hotspot{.area = written, .working = [=] { return angleWorking(shift); }});
    });
}

void rope(Page& page) {
    const Theme& theme = page.theme();
    const int offset = page.control(controls::offset);
    const Shift shifts[] = {
        {0, 0}, {2, offset}, {page.control(controls::position, {.high = schemeSize - 1}), offset}};
    AttendInput turned{.Q = PreciseMatrix(3, 2), .K = PreciseMatrix(3, 2), .scaled = false};
    for (int i = 0; i < 3; ++i) {
        const Turned angles(shifts[i]);
        turned.Q.row(i) << tipAt(angles.query).x(), tipAt(angles.query).y();
        turned.K.row(i) << tipAt(angles.key).x(), tipAt(angles.key).y();
        turned.tokens.push_back(std::to_string(i));
    }
    turned.V = turned.K;
    const TracePtr trace = traceOf(turned);
    const Table products = page.table(trace, {Kind::Encoder, Stage::Products});

    Nodes cards;
    for (int i = 0; i < 3; ++i) {
        const auto turn = [&](const char* text, int t, const QColor& colour) {
            return mathOf(i18n(text, t, t * degreesPerPosition), {wordSize::number, colour})
                .worked(QString("%1° = %2 × %3°").arg(t * degreesPerPosition).arg(t).arg(degreesPerPosition));
        };
        const Node heading =
            columnOf({turn(I18N_NOOP("$k$ at position %1: turn %2°"), shifts[i].from, theme.key),
                      turn(I18N_NOOP("$q$ at position %1: turn %2°"), shifts[i].to(), theme.query)},
                     {.gap = 0});
        const Node score =
            rowOf({formulaOf(QString(R"(\q{q} · \k{k} = \text{cos}\,%1° =)")
                                 .arg(unturnedQuery + degreesPerPosition * shifts[i].offset),
                             {24})
                       .worked(angleWorking(shifts[i])),
                   numberOf(products, i, i, 2, {26, i == 0 ? theme.muted : positionColour(theme), true})},
                  {.gap = 8, .wraps = false});
        cards.push_back(columnOf({heading, dialOf(shifts[i], 260, 260, true), score}, {.gap = 4}));
    }
    const Node sum = textOf(i18n("both %1 apart: %2° + %1 × %3° = %4°", offset, unturnedQuery,
                                 degreesPerPosition, unturnedQuery + degreesPerPosition * offset),
                            {wordSize::label, positionColour(theme), true});
    const Node together = textOf(i18n("0 apart: %1°", unturnedQuery), {wordSize::label, {}, true})
                              .worked(angleWorking(shifts[0]));
    const Node both =
        columnOf({sum.worked(angleWorking(shifts[2])), rowOf({cards[1], cards[2]}, {.gap = 36})}, {.gap = 8});
    page.show(rowOf({panelOf(columnOf({together, cards[0]}, {.gap = 8}), {.padding = 12}),
                     panelOf(both, {.colour = positionColour(theme), .padding = 12})}));

    page.setNumbers(products);
    page.addFootnote(i18n("q and k: made by hand, of length 1, one pair of columns"));
    page.setCaption(i18n("RoPE turns q and k by their positions. Move them apart and the score changes; move "
                         "both along and the wedge stays, so the score is %1 either way.",
                         formatNumber(products.values(1, 1), 2)));
    page.setNotes(
        i18n("Most recent language models take this lesson’s clocks to where they matter: the score. In "
             "every layer, each pair of columns of a query and a key is turned by its position times "
             "that pair’s speed. The angle between them is then the angle that they had before, plus "
             "the offset times the speed. So the words still count, and of their positions only the "
             "offset. Values are not turned.") +
        ' ' + i18n("One pair of columns is drawn; the others turn at other speeds."));
}

} // namespace attnlab::lessons::positions
