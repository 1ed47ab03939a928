// Queries, keys and values whose numbers have names.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"
#include "ui/lessons/self_attention/role_cells.h"
#include "ui/lessons/self_attention/tiny.h"

namespace attnlab::lessons::self_attention {
namespace {

struct Cast {
    QStringList names;
    QStringList sought; ///< What the columns of a query or key stand for,
    QStringList passed; ///< and those of a value.
    QStringList asked;  ///< `sought`, spelt out.
    Matrix Q, K, V;
    const char* seeker;
};

Cast castOfWords() {
    return {i18n("red cars stop").split(' '),         i18n("adj. noun verb").split(' '),
            i18n("colour size speed").split(' '),     i18n("adjective noun verb").split(' '),
            Matrix{{1, 2, 0}, {2, 1, 0}, {0, 2, 1}},  Matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
            Matrix{{4, 0, 0}, {0, 4, 0}, {0, 0, -3}}, "ben"};
}

/// What slides of format 1 show, and what their notes and typed numbers refer to.
Cast castOfPeople() {
    const QStringList traits{i18n("wit"), i18n("sport"), i18n("food")};
    return {{i18n("Ann"), i18n("Ben"), i18n("Cleo")},
            traits,
            traits,
            traits,
            Matrix{{2, 0, 1}, {0, 2, 0}, {1, 0, 2}},
            Matrix{{0, 2, 1}, {2, 0, 0}, {1, 1, 1}},
            Matrix{{1, 3, 0}, {3, 0, 1}, {0, 1, 3}},
            "ann"};
}

constexpr double profileZoom = 1.3;

/// Wide enough for the output's digits where there is room, so that its cells stand under the values'.
QSizeF profileCell(const Page& page) {
    return {page.isNarrow() ? 40.0 : 50.0, 44};
}

Node profileOf(const Page& page, const Table& table, int row, const QColor& colour) {
    return enlarged(
        profileZoom,
        roleVectorOf(table, row, {.colour = colour, .cell = profileCell(page), .quietZeros = true}));
}

/// What a query asks for, in words.
QString wishOf(const Vector& query, const QStringList& traits) {
    const std::vector<int> order = ranked(query);
    if (query[order[0]] > query[order[1]] && query[order[1]] > std::max(0.0F, query[order[2]]))
        return i18n("looks for: %1 first, then %2", traits[order[0]], traits[order[1]]);
    return i18n("asks: “any %1?”", traits[order[0]]);
}

Node profileHeading(const Page& page, Stage role, const QString& meaning, const QStringList& traits) {
    const Theme& theme = page.theme();
    Nodes names;
    for (const QString& trait : traits)
        names.push_back(atLeast({profileCell(page).width() * profileZoom, 0},
                                textOf(trait, {wordSize::note - 2, theme.muted})));
    return columnOf({roleName(theme, role), textOf(meaning, {wordSize::note}), space(6),
                     rowOf(names, {.gap = 0, .wraps = false})},
                    {.gap = 2})
        .aligned(Qt::AlignBottom);
}

} // namespace

void matchmaking(Page& page) {
    const Theme& theme = page.theme();
    const Cast cast = keepsFirstDefaults(page) ? castOfPeople() : castOfWords();
    const int seeker = page.control(controls::seeker, {.initial = cast.seeker, .labels = cast.names}).index;
    const int revealed = revealedParts(page, 2);
    const Table Q = page.editable(controls::wants, cast.Q);
    const Table K = page.editable(controls::shows, cast.K);
    const Table V = page.editable(controls::brings, cast.V);
    AttendInput input{.Q = Q.values.cast<double>(),
                      .K = K.values.cast<double>(),
                      .V = V.values.cast<double>(),
                      .scaled = false};
    for (const QString& name : cast.names)
        input.tokens.push_back(name.toStdString());
    const TracePtr trace = traceOf(input);
    const Table scores = page.table(trace, {Kind::Encoder, Stage::Products});
    const Table weights = page.table(trace, {Kind::Encoder, Stage::Weights});
    const Table Z = page.table(trace, {Kind::Encoder, Stage::HeadOutput});
    const int best = largestAt(weights.values.row(seeker));
    const bool keyless = revealed < 1;
    const bool valueless = revealed < 2;

    const Node query = profileOf(page, Q, seeker, theme.query);
    const Node asker = columnOf(
        {profileHeading(page, Stage::Query, i18n("what I look for"), cast.sought), query, space(4),
         chipOf(cast.names[seeker], {theme.query, true}),
         paragraphOf(wishOf(Q.values.row(seeker), cast.asked), {wordSize::note, theme.query, true}, 220)},
        {.gap = 4, .centreOn = 1});

    const Node output = profileOf(page, Z, seeker, theme.value).hidden(valueless);
    const Node result =
        columnOf({roleName(theme, Stage::HeadOutput),
                  textOf(i18n("what %1 collects", inQuotes(cast.names[seeker])), {wordSize::note})},
                 {.gap = 0})
            .hidden(valueless);

    const auto heading = [&](const QString& name, const QString& how, const QColor& colour) {
        return columnOf({textOf(name, {wordSize::label, colour}), mathOf(how, {wordSize::note})}, {.gap = 2})
            .aligned(Qt::AlignTop)
            .hidden(keyless);
    };
    const Node keyHeading = profileHeading(page, Stage::Key, i18n("what I am"), cast.sought).hidden(keyless);
    std::vector<Nodes> rows{
        {{},
         keyHeading,
         heading(i18n("score"), "$q·k$", {}),
         heading(i18n("weight"), "softmax", theme.weight),
         {},
         profileHeading(page, Stage::Value, i18n("what I pass on"), cast.passed).hidden(valueless)}};
    for (int i = 0; i < cast.names.size(); ++i) {
        const Node name =
            chipOf(cast.names[i], {i == best && !keyless ? theme.weight : QColor(), i == best && !keyless})
                .onClick(controls::seeker.set(controls::seeker.options[i].name),
                         i18n("Let %1 do the looking", cast.names[i]));
        const Node value = profileOf(page, V, i, theme.value).hidden(valueless);
        rows.push_back({atLeast({0, page.isNarrow() ? 0.0 : 66}, name),
                        profileOf(page, K, i, theme.key).hidden(keyless),
                        explains(textOf(plainNumber(scores.values(seeker, i)), {30, {}, i == best}),
                                 pinOf(scores, seeker, i))
                            .hidden(keyless),
                        rankedBarsOf({{.value = weights.values(seeker, i),
                                       .text = formatNumber(weights.values(seeker, i), 2),
                                       .strong = i == best,
                                       .pin = pinOf(weights, seeker, i)}},
                                     weights.values(seeker, best), 64)
                            .hidden(keyless),
                        signOf("×").hidden(valueless), value});
        if (page.isNarrow())
            continue;
        page.add(
            arrow(query, name, {.colour = theme.query, .width = 2.5, .from = Side::Right, .to = Side::Left}));
    }
    rows.push_back({{}, {}, {}, result, signOf("=").hidden(valueless), atLeast({0, 84}, output)});
    page.add(shade(Anchor(result) | output, theme.value, 10));
    const Node table = gridOf(rows, {.columnGap = page.isNarrow() ? 6.0 : 14.0, .rowGap = 8});
    page.show(page.isNarrow()
                  ? columnOf({asker, table})
                  : rowOf({asker.aligned(Qt::AlignVCenter), space(50, 90), table, space(10)}, {.gap = 0}));

    page.setNumbers(weights);
    noteHandMade(page);
    page.addFootnote(i18n("numbers are rounded"));
    page.setCaption(
        i18n("In %4, the query of %1 fits the key of %2 best, so that value gets the largest weight, %3. "
             "The output adds up the weighted values.",
             inQuotes(cast.names[seeker]), inQuotes(cast.names[best]),
             formatNumber(weights.values(seeker, best), 2), inQuotes(cast.names.join(' '), 40)));
    page.setNotes(i18n("In the attention lesson the decoder asked and the encoder answered. In "
                       "self-attention every token of one "
                       "sentence does both. It needs three vectors because the roles differ: what it looks "
                       "for is not what it is, "
                       "and what makes it easy to find need not be what is worth passing on. The scores go "
                       "into softmax as they "
                       "are; scaling comes later. In a real model the columns have no names."));
}

} // namespace attnlab::lessons::self_attention
