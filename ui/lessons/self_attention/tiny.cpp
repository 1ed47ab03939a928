#include "ui/lessons/self_attention/tiny.h"

#include "ui/figures/typeset.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::self_attention {

Tiny::Tiny(Page& shownOn, Typed typed)
    : page(shownOn), words(i18n("cats chase mice").split(' ')),
      X(page.editable("X", Matrix{{1, 0, 1, 0}, {0, 1, 0, 1}, {1, 1, 0, -1}})),
      W{page.editable("Wq", Matrix{{1, 0}, {0, 1}, {0, 2}, {2, -1}}),
        page.editable("Wk", Matrix{{1, 1}, {0, 1}, {0, -2}, {0, 1}}),
        page.editable("Wv", Matrix{{1, 0}, {1, 1}, {-3, -1}, {-1, 2}})} {
    AttendInput input{.X = X.values.cast<double>(),
                      .Wq = W[0].values.cast<double>(),
                      .Wk = W[1].values.cast<double>(),
                      .Wv = W[2].values.cast<double>()};
    for (const QString& word : words)
        input.tokens.push_back(word.toStdString());
    trace = traceOf(input);

    if (typed == Typed::Roles) {
        bool changed = false;
        const auto role = [&](Stage stage, const char* name) -> PreciseMatrix {
            const Matrix computed = trace->matrix({Kind::Encoder, stage});
            const Table& edited = typedRoles[stage] = page.editable(name, computed);
            changed = changed || edited.values != computed;
            return edited.values.cast<double>();
        };
        const AttendInput given{.Q = role(Stage::Query, "Q"),
                                .K = role(Stage::Key, "K"),
                                .V = role(Stage::Value, "V"),
                                .tokens = input.tokens};
        if (changed)
            trace = traceOf(given);
    }
    scale = sharedScale({X.values, W[0].values, W[1].values, W[2].values, table(Stage::Query).values,
                         table(Stage::Key).values, table(Stage::Value).values});
    page.setLegend(scale);
    page.addFootnote(i18n("Made by hand: click a number to change it"));
}

Table Tiny::table(Stage stage) const {
    Table result = page.table(trace, {Kind::Encoder, stage});
    if (const auto typed = typedRoles.find(stage); typed != typedRoles.end())
        result.store = typed->second.store;
    return result;
}

CellStyle Tiny::styleOf(const Table& shown, const QRectF& rect) const {
    const bool ownScale = shown.origin && isQueryByKey(shown.origin->site.stage);
    const bool whole = (shown.values.array() == shown.values.array().round()).all();
    const bool roomy = rect.width() >= 56 * shown.columns() && shown.values.cwiseAbs().maxCoeff() < 100;
    return {.scale = ownScale ? scaleFor(shown) : scale, .decimals = !whole && roomy ? 2 : -1};
}

CellGrid Tiny::draw(const QString& tex, const QRectF& rect, const Table& shown, const QColor& frame) const {
    drawNameAndShape(page.part(tex), tex, shown.values, bottomOf(rect, 26));
    return drawMatrix(page.part(tex), rect, shown, frame, styleOf(shown, rect));
}

CellGrid Tiny::drawFactor(const QString& tex, const QRectF& rect, const Table& shown,
                          const QColor& frame) const {
    drawNameAndShape(page.part(tex), tex, shown.values, topOf(rect, 24));
    return drawMatrix(page.part(tex), rect, shown, frame, styleOf(shown, rect));
}

QString sumOfProducts(const Vector& a, const char* colourOfA, const Vector& b, const char* colourOfB) {
    QStringList terms;
    for (int i = 0; i < a.size(); ++i)
        terms << QString("%1{%2} × %3{%4}").arg(colourOfA, factorText(a[i]), colourOfB, factorText(b[i]));
    return terms.join('+') + '=' + plainNumber(a.dot(b));
}

void drawFormulaWithin(const Part& part, const QString& tex, QPointF at, int size, double width) {
    const double natural = typeset(tex, size, part.theme().text, part.theme()).width;
    drawFormula(part, tex, at, {static_cast<int>(size * std::min(1.0, width / natural))});
}

ChartLayout drawPlane(const Part& part, const QRectF& area, const Matrix& points) {
    const double reach = std::max(1.0F, std::ceil(points.cwiseAbs().maxCoeff())) * 1.18;
    const double aspect = area.width() / area.height();
    const QColor rule = mix(part.theme().rule, part.theme().muted, 0.3);
    return drawChart(part, area, {.low = -reach * aspect, .high = reach * aspect, .hidden = true},
                     {.low = -reach, .high = reach, .hidden = true},
                     {{.points = {{-reach * aspect, 0}, {reach * aspect, 0}}, .colour = rule, .width = 1},
                      {.points = {{0, -reach}, {0, reach}}, .colour = rule, .width = 1}});
}

QPointF placeOf(const ChartLayout& plane, const Vector& point) {
    return plane.map({point[0], point[1]});
}

} // namespace attnlab::lessons::self_attention
