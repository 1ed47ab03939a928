#include "ui/lessons/self_attention/tiny.h"

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"

namespace attnlab::lessons::self_attention {

Tiny::Tiny(Page& shownOn, Typed typed)
    : page(shownOn), words(i18n("cats chase mice").split(' ')),
      X(page.editable(controls::X, Matrix{{1, 0, 1, 0}, {0, 1, 0, 1}, {1, 1, 0, -1}})),
      W{page.editable(controls::Wq, Matrix{{1, 0}, {0, 1}, {0, 2}, {2, -1}}),
        page.editable(controls::Wk, Matrix{{1, 1}, {0, 1}, {0, -2}, {0, 1}}),
        page.editable(controls::Wv, Matrix{{1, 0}, {1, 1}, {-3, -1}, {-1, 2}})} {
    X.rowLabels = words;
    AttendInput input{.X = X.values.cast<double>(),
                      .Wq = W[0].values.cast<double>(),
                      .Wk = W[1].values.cast<double>(),
                      .Wv = W[2].values.cast<double>()};
    for (const QString& word : words)
        input.tokens.push_back(word.toStdString());
    trace = traceOf(input);

    if (typed == Typed::Roles) {
        bool changed = false;
        const auto role = [&](Stage stage, const EditedCells& cells) -> PreciseMatrix {
            const Matrix computed = trace->matrix({Kind::Encoder, stage});
            const Table& edited = typedRoles[stage] = page.editable(cells, computed);
            changed = changed || edited.values != computed;
            return edited.values.cast<double>();
        };
        const AttendInput given{.Q = role(Stage::Query, controls::Q),
                                .K = role(Stage::Key, controls::K),
                                .V = role(Stage::Value, controls::V),
                                .tokens = input.tokens};
        if (changed)
            trace = traceOf(given);
    }
    noteHandMade(page);
}

Table Tiny::table(Stage stage) const {
    Table result = page.table(trace, {Kind::Encoder, stage});
    if (const auto typed = typedRoles.find(stage); typed != typedRoles.end())
        result.store = typed->second.store;
    return result;
}

Table Tiny::transposedKeys() const {
    const Table K = table(Stage::Key);
    Table turned{K.values.transpose(), {}, words};
    turned.store = [store = K.store](Scene& scene, int row, int column, double value) {
        store(scene, column, row, value);
    };
    return turned;
}

void noteHandMade(Page& page) {
    page.addFootnote(i18n("A fixed example, made by hand"));
    page.setHint(i18n("Click a number to change it, or to see how it is computed"));
}

QString sumOfProducts(const Vector& a, const char* colourOfA, const Vector& b, const char* colourOfB) {
    QStringList terms;
    for (int i = 0; i < a.size(); ++i)
        terms << QString("%1{%2} × %3{%4}").arg(colourOfA, factorText(a[i]), colourOfB, factorText(b[i]));
    return terms.join('+');
}

} // namespace attnlab::lessons::self_attention
