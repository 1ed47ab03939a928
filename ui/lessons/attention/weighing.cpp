// From the query to the context: scores, softmax and the weighted sum.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"

namespace attnlab::lessons::attention {
namespace {

void drawDotProduct(const Board& board, const QRectF& panel) {
    Page& page = board.page;
    const Theme& theme = board.theme;
    const Table queries = board.table(Stage::Query);
    const Vector query = queries.values.row(board.word);
    const Table products{query.cwiseProduct(board.states.values.row(board.key))};
    drawPanel(page.part("panel"), panel);
    drawLabel(page.part("panel title"), i18n("The score of %1", board.sourceWord(board.key)),
              panel.topLeft() + QPointF(22, 30), {textSize::token, {}, true}, Qt::AlignLeft);

    const auto drawLong = [&](int line, const QString& name, const Table& table, int row,
                              const QColor& colour, const ColourScale& scale) {
        const QRectF place(panel.left() + 140, panel.top() + 62 + 78 * line, 640, 40);
        drawMathLabel(page.part("factor", line), name, leftOf(place, 14), {textSize::token, colour},
                      Qt::AlignRight);
        drawStrip(page.part("factor", line), place, table, row, {colour, scale, 0});
        drawColourBar(page.part("factor bar", line),
                      rectAround({place.right() - 105, place.bottom() + 17}, 100, 7), scale);
        return place;
    };
    const QRectF first = drawLong(0, "$Ws$", queries, board.word, theme.query, ColourScale::signedFor(query));
    drawLong(1, QString("$h_{%1}$").arg(board.key), board.states, board.key, theme.key,
             ColourScale::signedUpTo(1));
    const QRectF last =
        drawLong(2, i18n("products"), products, 0, theme.muted, ColourScale::signedFor(products.values));
    drawFormula(page.part("times"), "×", bottomOf(first, 19), {28});
    drawFormula(page.part("equals"), "=", topOf(last, 19), {28});

    const double sum = board.table(Stage::Products).values(board.word, board.key);
    const double score = board.table(Stage::Scores).values(board.word, board.key);
    const double x = (last.right() + panel.right()) / 2;
    drawFormula(page.part("formula"),
                QString(R"(e_j = \frac{(\q{Ws}) · \k{h_j}}{\sqrt{%1}})").arg(query.size()),
                {x, panel.top() + 86}, {34});
    drawLabel(page.part("sum"), i18n("sum of %1 products = %2", query.size(), formatNumber(sum, 2)),
              {x, last.center().y() - 46}, {textSize::token});
    drawFormula(page.part("result"),
                QString(R"(%1 / \sqrt{%2} = \w{%3})")
                    .arg(formatNumber(sum, 2))
                    .arg(query.size())
                    .arg(formatNumber(score, 2)),
                {x, last.center().y() + 4}, {30});
}

void drawScoreSliders(const Board& board, double top, double bottom) {
    Page& page = board.page;
    const Theme& theme = board.theme;
    // The range comes from the unchanged scores, so that it holds still during a drag.
    const Vector unchanged = board.original->matrix(siteOf(onlyHead, Stage::Scores)).row(board.word);
    const double low = std::floor(unchanged.minCoeff()) - 1;
    const double high = std::ceil(unchanged.maxCoeff()) + 3;
    const Table scores = board.table(Stage::Scores);
    for (const int j : board.columns.indices()) {
        const double x = board.columns.centre(j);
        const double share = std::clamp((scores.values(board.word, j) - low) / (high - low), 0.0, 1.0);
        const bool dragged = page.scene().controls.contains(board.scoreControl(j));
        drawLine(page.part("track", j), {{x, top}, {x, bottom}}, {.stroke = theme.rule, .width = 5});
        drawCircle(page.part("knob", j), {x, std::lerp(bottom, top, share)}, 9,
                   {dragged ? theme.changed : theme.muted, theme.background, 2});
        const auto drag = [=, control = board.scoreControl(j)](Scene& scene, QPointF, QPointF to) {
            const double height = std::clamp((bottom - to.y()) / (bottom - top), 0.0, 1.0);
            scene.controls[control] = qRound(10 * std::lerp(low, high, height)) / 10.0;
        };
        page.hotspots.push_back({.area = rectAround({x, (top + bottom) / 2}, 44, bottom - top + 20),
                                 .tip = i18n("Drag up or down to change this score"),
                                 .drag = drag});
    }
}

} // namespace

void scores(Page& page) {
    Board board(page);
    board.chooseOutputWord();
    board.drawEncoder();
    board.drawDecoder();
    const QRectF panel(40, 92, 1200, 308);
    const QRectF opened = grown(board.stripAt(board.key, rowAt::scores), 4);
    drawBox(page.part("opened"), opened, {page.theme().tint(page.theme().weight), page.theme().weight});
    drawArrow(page.part("opened"), {{opened.center().x(), panel.bottom()}, topOf(opened, 3)},
              {.stroke = page.theme().weight, .width = 2});
    board.drawScores(false);
    for (const int j : board.columns.indices())
        page.hotspots.push_back({board.stripAt(j, rowAt::scores), i18n("Open this score"), board.showKey(j)});
    drawDotProduct(board, panel);
    board.drawOverview(430, board.weights());

    const Table all = board.table(Stage::Scores);
    const int best = largestAt(board.weights());
    page.setNumbers(
        {all.values.row(board.word), {labelOf(board.trace->written()[board.word])}, all.columnLabels});
    page.setCaption(i18n("Multiply the query and a state number by number, and add: the better they match, "
                         "the higher the score. Here %1 scores highest, with %2. Click a score to open it.",
                         board.sourceWord(best), formatNumber(all.values(board.word, best), 1)));
    page.setNotes(
        i18n("The query first passes through a learned matrix W, because the decoder and the encoder need "
             "not use the same numbers for the same things. Red products push the score up and blue ones "
             "pull it down. The sum is divided by the square root of the number of terms. Without that, the "
             "scores grow so large that softmax gives nearly all the weight to one state."));
}

void softmax(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseOutputWord();
    board.applyWhatIfs();
    board.drawEncoder();
    board.drawDecoder();
    board.drawScores(true);
    drawScoreSliders(board, 346, 440);
    board.drawWeights(268, 164);
    drawBlock(page.part("softmax"), {board.columns.start, 292, board.columns.end() - board.columns.start, 34},
              "softmax", theme.weight);
    board.drawOverview(186, board.weights());

    const Vector weights = board.weights();
    const int best = largestAt(weights);
    const Eigen::ArrayXd powers =
        board.table(Stage::Scores).values.row(board.word).cast<double>().array().exp();
    QRectF side = sidePlace;
    drawFormula(page.part("formula"), R"(\w{α_j} = \frac{\text{exp}(e_j)}{\sum_k \text{exp}(e_k)})",
                takeTop(side, 130).center(), {34});
    if (!board.drawEffect(side)) {
        drawPanel(page.part("effect"), side);
        drawLabel(page.part("example"), i18n("For %1:", board.sourceWord(best)),
                  side.topLeft() + QPointF(18, 30), {textSize::label, theme.muted}, Qt::AlignLeft,
                  side.width() - 36);
        drawFormula(
            page.part("example"),
            QString(R"(\frac{%1}{%2} = \w{%3})")
                .arg(formatNumber(powers[best]), formatNumber(powers.sum()), formatNumber(weights[best], 2)),
            side.center() - QPointF(0, 8), {30});
        drawLabel(page.part("total"),
                  i18n("all %1 weights add up to %2", weights.size(), formatNumber(weights.sum(), 2)),
                  bottomOf(side, -32), {textSize::label, theme.weight});
    }
    page.setCaption(i18n("Softmax makes every score positive and divides by the total, so the states "
                         "compete: %1 gets %2. Drag one score up, and all the other weights give way.",
                         board.sourceWord(best), formatPercent(weights[best])));
    page.setNotes(
        i18n("Only the differences between scores matter: add the same number to all of them and the weights "
             "stay as they are. A lead of 1 makes a weight about 2.7 times another, and a lead of 3 about 20 "
             "times. Because softmax is smooth, every state gets some weight and some gradient, so the model "
             "can learn where to look without ever being told."));
}

void context(Page& page) {
    Board board(page);
    board.chooseOutputWord();
    board.applyWhatIfs(board.equalWeightsSwitch());
    board.drawEncoder();
    board.drawDecoder();
    board.drawScores(true);
    board.drawWeights(rowAt::weights, 86);
    const QRectF sum = board.drawContext();
    drawFormula(page.part("formula"), R"(\v{c} = \sum_j \w{α_j}\,\k{h_j})", rightOf(sum, 44), {34},
                Qt::AlignLeft);
    if (!board.drawEffect(sidePlace.adjusted(0, 0, 0, -60)))
        board.drawAlignment(sidePlace, true,
                            {.maxCell = 38,
                             .stretch = 1.1,
                             .axes = i18n("alignment so far"),
                             .numbers = false,
                             .align = Qt::AlignTop | Qt::AlignRight});

    const Vector weights = board.weights();
    const std::vector<int> order = ranked(weights);
    if (!board.trace->intervention().weights.empty())
        page.setCaption(i18n("With equal weights every state counts for %1, so the context is their plain "
                             "mean, whatever the query asks.",
                             formatPercent(weights[0])));
    else
        page.setCaption(
            i18n("Each state is scaled by its weight, and the results are added: strong ones stay, weak ones "
                 "fade. %1 and %2 hold %3 of the weight. Drag a score and watch the context change.",
                 board.sourceWord(order[0]), board.sourceWord(order[1]),
                 formatPercent(weights[order[0]] + weights[order[1]])));
    page.setNotes(
        i18n("The context has the size of one state, however long the sentence is, but it is mixed afresh "
             "for every output word. Here each state plays two parts: it is the key that the query is "
             "compared with, and the value that goes into the sum. The Transformer will give these parts "
             "separate vectors. Since this encoder reads one way, a state also carries the tokens before it, "
             "so the weight sometimes falls just after the token you expect."));
}

void question(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseOutputWord();
    Intervention equalScores;
    for (int j = 0; j < board.states.rows(); ++j)
        equalScores.scores.push_back({onlyHead, board.word, j, 1});
    board.trace = page.run(Architecture::Attention, equalScores);
    board.drawEncoder();
    board.drawDecoder();
    board.drawScores(false);
    page.setNotes(i18n("Equal scores give equal exponentials, and so equal weights, whatever their common "
                       "value. The context then no longer depends on the query: every output word gets the "
                       "same summary of the source, much as in plain seq2seq. An untrained model starts out "
                       "close to this, and learns to make the scores differ."));
    const bool revealed = page.ask(
        i18n("Every score has been set to 1. What will the weights be, and what will the context be?"),
        i18n("The mean of the states. Softmax gives each of the %1 states the weight 1/%1, so the weighted "
             "sum is their average.",
             board.states.rows()));
    if (!revealed) {
        board.drawRowName("weights", i18n("weights $α_j$"), 380, theme.weight);
        board.drawRowName("context", i18n("context $c$"), 150, theme.value);
        const QRectF unknown = rectAround({board.columns.middle(), 150}, 190, 64);
        for (const int j : board.columns.indices()) {
            const QRectF place = board.stripAt(j, 380).adjusted(0, -10, 0, 10);
            drawUnknown(page.part("bar", j), place, theme.weight);
            page.part("guess", j)
                .add(PathMark{curveBetween(topOf(place, 4), bottomOf(unknown, 4)),
                              {.stroke = theme.tint(theme.value, 0.5), .dashed = true}});
        }
        drawUnknown(page.part("unknown"), unknown, theme.value);
        drawFormula(page.part("formula"), R"(\v{c} = \sum_j \w{α_j}\,\k{h_j})", {1070, 260}, {40});
        return;
    }
    board.drawWeights(rowAt::weights, 86);
    const QRectF sum = board.drawContext();
    const Table mean{board.states.values.colwise().mean()};
    const QRectF meanPlace = rectAround({1070, rowAt::context}, sum.width(), sum.height());
    drawFormula(page, "=", (rightOf(sum) + leftOf(meanPlace)) / 2, {44});
    drawStrip(page, meanPlace, mean, 0, board.strip(theme.key));
    drawLabel(page, i18n("mean of the states"), bottomOf(meanPlace, 22), {textSize::label, theme.key});
    drawFormula(page.part("formula"),
                QString(R"(\v{c} = \w{\frac{1}{%1}} \sum_j \k{h_j})").arg(board.states.rows()), {1070, 280},
                {40});
}

} // namespace attnlab::lessons::attention
