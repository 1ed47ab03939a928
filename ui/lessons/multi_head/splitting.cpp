// How the width is shared among the heads, and put together again.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// What each head adds to one number of the output. Bars grow from the line x = `axis`.
void drawContributions(Page& page, const Vector& shares, const Slots& bands, double axis) {
    const Theme& theme = page.theme();
    const double unit = 86 / std::max(shares.cwiseAbs().maxCoeff(), 1e-6F);
    const double half = std::min(16.0, bands.pitch * 0.36);
    drawLine(page.part("axis"), {{axis, bands.start}, {axis, bands.end()}},
             {.stroke = theme.muted, .width = 1});
    for (const int head : bands.indices()) {
        const double y = bands.centre(head);
        const bool negative = shares[head] < 0;
        drawBox(page.part("share", head),
                QRectF(QPointF(axis, y - half), QPointF(axis + unit * shares[head], y + half)),
                {.fill = negative ? theme.negative : theme.positive}, 2);
        if (bands.pitch >= 19)
            drawLabel(page.part("share", head), formatNumber(shares[head]), {axis + (negative ? 8 : -8), y},
                      {bands.pitch < 30 ? textSize::smallest : textSize::token},
                      negative ? Qt::AlignLeft : Qt::AlignRight);
    }
}

/// A learned matrix with its columns cut into `pieces`.
void drawCut(const Part& part, const QRectF& rect, const Table& W, int pieces, const ColourScale& scale) {
    const int each = W.columns() / pieces;
    const QList<QRectF> places = splitColumns(rect, QList<double>(pieces, 1), 10);
    for (int piece = 0; piece < pieces; ++piece) {
        drawCells(part.sub("piece", piece), places[piece], W, {0, W.rows()}, {piece * each, each},
                  {.scale = scale, .numbers = false});
        drawBox(part.sub("frame", piece), places[piece], {.stroke = part.theme().query, .width = 2}, 2);
        drawLabel(part.sub("width", piece), asText(each), topOf(places[piece], 15),
                  {textSize::smallest, part.theme().muted});
    }
}

} // namespace

void split(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const ModelInfo& info = stack.model->info();
    const int layer = chooseLayer(page, stack);
    const int chosen = chooseHead(page, stack, 1);
    const Slots heads = Slots::fit(190, 1200, stack.heads(), 160, 260, chosen);
    const Table X = page.table(stack.trace, stack.inputOf(layer));
    const auto tableOf = [&](int head, Stage stage) {
        if (info.positions == PositionScheme::Rotary && stage != Stage::Value)
            stage = stage == Stage::Query ? Stage::UnrotatedQuery : Stage::UnrotatedKey;
        return page.table(stack.trace, {stack.kind, stage, layer, head});
    };
    const ColourScale inputScale = ColourScale::signedFor(X.values);
    const ColourScale scale =
        sharedScale({tableOf(chosen, Stage::Query).values, tableOf(chosen, Stage::Key).values});
    const Span rows{0, std::min(X.rows(), 8)};

    const double height = std::min(146.0, 50.0 * rows.count);
    const QRectF input(heads.middle() - 330, 230 - height, 660, height);
    const CellGrid grid{input, rows, {0, X.columns()}};
    drawExcerpt(page.part("X"), grid, X, theme.muted, inputScale);
    drawRowNames(page.part("X"), grid, X.rowLabels, {}, 140);
    drawNameAndShape(page.part("X"), "X", X.values, rightOf(input, 110) - QPointF(0, 16));
    drawColourBar(page.part("X bar"), rectAround(rightOf(input, 110) + QPointF(0, 20), 60, 9), inputScale);
    const std::tuple<Stage, QString, QColor> roles[] = {{Stage::Query, "\\q{Q}", theme.query},
                                                        {Stage::Key, "\\k{K}", theme.key},
                                                        {Stage::Value, "\\v{V}", theme.value}};
    for (const int head : heads.indices()) {
        const bool on = head == chosen;
        const QRectF card(heads.centre(head) - heads.pitch / 2 + 8, 322, heads.pitch - 16, 290);
        drawFunnel(page.part("funnel", head),
                   {input.bottomLeft() + QPointF(0, 4), input.bottomRight() + QPointF(0, 4)},
                   {card.topLeft() + QPointF(8, 0), card.topRight() - QPointF(8, 0)},
                   withAlpha(on ? theme.weight : theme.muted, on ? 0.3 : 0.09));
        drawBox(page.part("card", head), card, {theme.panel, on ? theme.weight : theme.rule, on ? 2.5 : 1.2},
                12);
        drawLabel(page.part("head", head), i18n("head %1", head), topOf(card, -22),
                  {textSize::token, on ? theme.weight : theme.text, on});
        page.hotspots.push_back(
            {.area = {card.topLeft(), QSizeF(card.width(), 42)}, .click = setControl("head", head)});
        for (double top = 368; const auto& [stage, name, colour] : roles) {
            const QRectF slice(card.left() + 16, top, card.width() - 32, 66);
            const Table table = tableOf(head, stage);
            drawExcerpt(page.part(name, head), {slice, rows, {0, table.columns()}}, table, colour, scale);
            if (head == heads.span.first) {
                drawFormula(page.part(name), QString("%1 = X%2").arg(name, QString(name).insert(3, "W^")),
                            {card.left() - 18, top + 22}, {26}, Qt::AlignRight);
                drawLabel(page.part(name), i18n("each %1", formatShape(table.values)),
                          {card.left() - 18, top + 52}, {textSize::smallest, theme.muted}, Qt::AlignRight);
            }
            top += 81;
        }
    }
    noteTokensShown(page, rows.count, X.rows());
    if (heads.partial())
        page.addFootnote(i18n("heads %1 to %2 of %3", heads.span.first, heads.span.last(), heads.total));
    if (info.keyHeads < info.heads)
        page.addFootnote(i18n("every %1 heads share their K and V", info.heads / info.keyHeads));
    page.setLegend(scale);
    page.setNumbers(tableOf(chosen, Stage::Query));
    page.setCaption(
        i18n("Each of the %1 heads gets %2 columns of Q, K and V. The cut comes after the multiplication, so "
             "every one of those columns is made from all %3 numbers of a token.",
             stack.heads(), info.headWidth, X.columns()));
    page.setNotes(i18n(
        "One softmax can share out its weight only once, yet a word may need its subject, its neighbour and "
        "its object at the same time. So several small attentions run side by side. It is a common slip to "
        "think that each head sees a slice of the embedding: what is sliced is the output of the projection. "
        "Equivalently, each head has three narrow matrices of its own, each as tall as X is wide."));
}

void join(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const int layer = chooseLayer(page, stack);
    const Site site{stack.kind, Stage::AttentionOutput, layer};
    const Table output = page.table(stack.trace, site);
    const int token = chooseToken(page, stack);
    const int column = pinnedIn(page, output, {largestAt(output.values.row(token).cwiseAbs()), token}).x();
    const Table joined = page.table(stack.trace, {stack.kind, Stage::Joined, layer});
    const Table W{stack.model->parameter(site)};
    const ColourScale scale = ColourScale::signedFor(joined.values.row(token));
    const ColourScale outputScale = ColourScale::signedFor(output.values.row(token));
    const ColourScale learned = ColourScale::signedFor(W.values);

    const QRectF matrix(440, 134, 384, 352);
    const QRectF whole(340, matrix.top(), 40, matrix.height());
    const Slots apart = Slots::fit(124, 560, stack.heads(), 1, 999);
    const Slots bands = Slots::fit(matrix.top(), matrix.bottom(), stack.heads(), 1, 999);
    const int each = joined.columns() / stack.heads();
    drawThumbnail(page.part("W"), matrix, W, learned);
    Vector shares(stack.heads());
    for (const int head : bands.indices()) {
        // A strip stands upright only if it is taller than wide.
        const QRectF own =
            rectAround({170, apart.centre(head)}, std::min(40.0, bands.pitch - 1), bands.pitch);
        const double top = bands.centre(head) - bands.pitch / 2;
        drawFunnel(page.part("funnel", head), {own.topRight(), own.bottomRight()},
                   {whole.left(), top, whole.left(), top + bands.pitch},
                   withAlpha(theme.value, head % 2 == 0 ? 0.14 : 0.26));

        drawStrip(page.part("\\v{V}", head), own,
                  page.table(stack.trace, {stack.kind, Stage::HeadOutput, layer, head}), token,
                  {theme.value, scale, 0});
        if (head % static_cast<int>(std::ceil(21 / apart.pitch)) == 0)
            drawLabel(page.part("head", head), i18n("head %1", head), leftOf(own, 12),
                      {apart.pitch < 30 ? textSize::smallest : textSize::token}, Qt::AlignRight);
        if (head > 0)
            drawLine(page.part("band", head), {{whole.right(), top}, {1200, top}},
                     {.stroke = theme.muted, .width = 1, .dashed = true});
        shares[head] = joined.values.row(token)
                           .segment(head * each, each)
                           .dot(W.values.col(column).segment(head * each, each));
    }
    drawStrip(page.part("joined"), whole, joined, token, {theme.value, scale, 0});
    drawLabel(page, i18n("joined: %1", joined.columns()), topOf(whole, 24), {textSize::label, theme.value});
    drawFormula(page, "×", rightOf(whole, 30) - QPointF(0, stack.heads() % 2 == 0 ? bands.pitch / 2 : 0),
                {34});
    drawNameAndShape(page.part("W"), "W^O", W.values, topOf(matrix, 24) - QPointF(110, 0));
    drawColourBar(page.part("W bar"), rectAround(topOf(matrix, 22) + QPointF(90, 0), 80, 9), learned);

    const QRectF result(matrix.left(), 528, matrix.width(), 40);
    const double x = CellGrid{result, {0, 1}, {0, output.columns()}}.cell(0, column).center().x();
    drawStrip(page.part("output"), result, output, token, {theme.text, outputScale, 0});
    drawColourBar(page.part("head bar"), {180, 588, 90, 9}, scale);
    drawBox(page.part("column"), rectAround({x, matrix.center().y()}, 9, matrix.height() + 6),
            {.stroke = theme.text, .width = 2}, 3);
    drawArrow(page.part("column"), {{x, matrix.bottom() + 4}, {x, result.top() - 3}},
              {.stroke = theme.text, .width = 2});
    drawLabel(page, i18n("output for %1: %2 numbers", stack.quoted(token), output.columns()),
              bottomOf(result, 24));

    const double total = output.values(token, column);
    drawLabel(page, i18n("what each head adds to number %1", column), {1040, 110},
              {textSize::label, theme.muted});
    drawContributions(page, shares, bands, 1040);
    drawLabel(
        page.part("total"),
        i18n("plus a bias of %1, they make %2", formatNumber(total - shares.sum()), formatNumber(total)),
        {1040, 524}, {textSize::label, {}, true});
    drawFormula(page.part("formula"),
                QString(R"(\text{Concat}(\v{z_0}, …, \v{z_{%1}})\,W^O + b)").arg(stack.heads() - 1),
                {1050, 580}, {28});

    page.setLegend(outputScale);
    page.setNumbers(output);
    page.setCaption(
        i18n("The %1 heads’ outputs, %2 numbers each, go end to end; the matrix turns them into %3, the "
             "width of X. Every head has a say in every number: click one in the output to trace it.",
             stack.heads(), each, output.columns()));
    page.setNotes(
        i18n("The heads’ outputs are joined, not averaged, so nothing that one head found is lost among the "
             "others. Each head meets its own band of rows of the output matrix, which makes the result a "
             "sum of one contribution from each head. It has the shape of the input, one row for each token, "
             "and that is what lets the next lesson add it to the input and stack the layers."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const ModelInfo& info = stack.model->info();
    Table W{Matrix(info.width, info.heads * info.headWidth)};
    for (int head = 0; head < info.heads; ++head)
        W.values.middleCols(head * info.headWidth, info.headWidth) =
            stack.model->parameter({Kind::Encoder, Stage::Query, 0, head});
    const ColourScale scale = ColourScale::signedFor(W.values);
    const bool revealed =
        page.ask(i18n("This model has %1 heads at a width of %2. Keep the width and make it %3 heads. Does "
                      "it need more parameters?",
                      info.heads, info.width, 2 * info.heads),
                 i18n("No. The same matrices are cut more finely: twice as many heads, each half as wide. "
                      "The query matrix keeps its %1 numbers, and so do those for keys, values and output.",
                      W.values.size()));
    for (const int side : {0, 1}) {
        const int heads = info.heads * (side + 1);
        const QRectF rect(150 + 580 * side, 170, 420, 360);
        const Part part = page.part("cut", side);
        drawLabel(part, i18n("%1 heads", heads), topOf(rect, 58), {26, {}, true});
        if (side == 1 && !revealed) {
            drawUnknown(page.part("unknown"), rect, theme.query);
            continue;
        }
        drawCut(part, rect, W, heads, scale);
        drawFormula(part.sub("count"),
                    QString(R"(%1 × (%2 × %3) = \q{%4})")
                        .arg(heads)
                        .arg(info.width)
                        .arg(W.columns() / heads)
                        .arg(W.values.size()),
                    bottomOf(rect, 44), {34});
    }
    drawFormula(page, "\\q{W^Q}", {90, 330}, {36});
    drawLabel(page, i18n("%1 rows", info.width), {90, 372}, {18, theme.muted});
    drawArrow(page, {{600, 350}, {700, 350}}, {.width = 3});
    page.setLegend(scale);
    page.setNotes(
        i18n("The number of heads decides where the cuts go, not how large the matrices are. More heads give "
             "more separate softmaxes, and so more tables of weights to hold in memory, while each head "
             "compares shorter vectors. The picture cuts the same trained numbers both ways only to count "
             "them: a model with more heads would have to be trained that way."));
}

} // namespace attnlab::lessons::multi_head
