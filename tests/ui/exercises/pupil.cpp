#include "tests/ui/exercises/pupil.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>
#include <functional>
#include <map>
#include <numbers>
#include <numeric>

namespace attnlab::test {
namespace {

using Line = QList<double>;
using Lines = QList<Line>;

Line lineFrom(const QJsonValue& list) {
    Line line;
    for (const QJsonValue& number : list.toArray())
        line << number.toDouble();
    return line;
}

double total(const Line& line) {
    return std::accumulate(line.begin(), line.end(), 0.0);
}

double topOf(const Line& line) {
    return static_cast<double>(std::ranges::max_element(line) - line.begin());
}

Line plus(Line a, const Line& b) {
    for (int i = 0; i < a.size(); ++i)
        a[i] += b[i];
    return a;
}

struct Desk {
    Pupil pupil;
    QJsonObject given;

    bool errs(const char* mistake) const { return pupil.mistake == mistake; }
    double r(double x) const { return pupil.rounds ? std::round(x * 1000) / 1000 : x; }
    double number(const char* key) const { return given[key].toDouble(); }
    Line line(const char* key) const { return lineFrom(given[key]); }
    Lines lines(const QString& key) const {
        Lines rows;
        for (const QJsonValue& row : given[key].toArray())
            rows << lineFrom(row);
        return rows;
    }

    Line each(Line line, const std::function<double(double)>& f) const {
        for (double& x : line)
            x = r(f(x));
        return line;
    }
    Line over(const Line& line, double divisor) const {
        return each(line, [&](double x) { return x / divisor; });
    }
    double dot(const Line& a, const Line& b) const {
        double sum = 0;
        for (int i = 0; i < a.size(); ++i)
            sum += r(a[i] * b[i]);
        return sum;
    }
    Line times(const Line& x, const Lines& W) const {
        Line result(W[0].size());
        for (int i = 0; i < x.size(); ++i)
            result = plus(result, each(W[i], [&](double w) { return x[i] * w; }));
        return result;
    }

    Lines softmax(const Line& scores) const {
        const Line powers = each(scores, [&](double s) { return errs("no exp") ? s : std::exp(s); });
        return {powers, {total(powers)}, over(powers, total(powers))};
    }
    /// The scores, the weights and the output of every query, for `width` columns from `first` on.
    Lines attend(const Lines& Q, const Lines& K, const Lines& V, int first = 0, int width = 4) const {
        Lines steps(3);
        for (const Line& q : Q) {
            Line scores;
            for (const Line& k : K)
                scores << dot(q.mid(first, width), k.mid(first, width));
            scores = over(scores, errs("unscaled") ? 1 : r(std::sqrt(errs("whole width") ? 4 : width)));
            const Line weights = softmax(scores).last();
            steps = {steps[0] + scores, steps[1] + weights, steps[2] + times(weights, V).mid(first, width)};
        }
        return steps;
    }

    Lines alignment() const {
        const QJsonArray rows = given["weights"].toArray();
        for (const QJsonValue& row : rows) {
            for (int j = 0; j < 5; ++j) {
                if (!row[j].isNull())
                    continue;
                Line weights = lineFrom(row);
                weights[j] = 1 - total(weights);
                return {{weights[j]}, {topOf(weights)}};
            }
        }
        return {};
    }
    Lines lookup() const {
        Lines steps{{}, Line(5), {}};
        for (const QJsonValue& word : given["sentence"].toArray()) {
            const qsizetype id = given["vocabulary"].toVariant().toStringList().indexOf(word.toString());
            steps[0] << static_cast<double>(id);
            steps[2] += lines("E")[id];
        }
        steps[1][std::lround(steps[0][0])] = 1;
        return steps;
    }
    Lines cosine() const {
        const Line a = line("a"), b = line("b"), c = line("c");
        const Line lengths = each({dot(a, a), dot(b, b), dot(c, c)}, [](double x) { return std::sqrt(x); });
        const Line cosines{r(dot(a, b) / r(lengths[0] * lengths[1])),
                           r(dot(a, c) / r(lengths[0] * lengths[2]))};
        return {{dot(a, b), dot(a, c)}, lengths, cosines, {topOf(cosines)}};
    }
    Lines rnn() const {
        const auto squashed = [&](const Line& x) { return each(x, [](double y) { return std::tanh(y); }); };
        const Line first = squashed(times(line("x0"), lines("W")));
        const Line sum =
            plus(times(line("x1"), lines("W")), times(errs("no state") ? Line(2) : first, lines("U")));
        return {first, sum, squashed(sum)};
    }
    Lines greedy() const {
        const Line first = line("first");
        const Lines second = lines("second");
        const Line paths = over(second[0], 1 / first[0]) + over(second[1], 1 / first[1]);
        return {{3 * topOf(first) + topOf(second[std::lround(topOf(first))])}, paths, {topOf(paths)}};
    }
    Lines projections() const {
        const Lines X = lines("X");
        const Line q0 = times(X[0], lines("Wq")), q1 = times(X[1], lines("Wq"));
        const Line k0 = times(X[0], lines("Wk")), k1 = times(X[1], lines("Wk"));
        return {q0 + q1, k0 + k1, {dot(q0, k0), dot(q0, k1), dot(q1, k0), dot(q1, k1)}};
    }
    /// Exactly one step must be at odds with what was printed before it.
    Lines bug() const {
        Lines printed;
        for (const QJsonValue& text : given["printed"].toArray())
            printed << lineFrom(QJsonDocument::fromJson(text.toString().section('=', 1).toUtf8()).array());
        const Line q = line("q");
        const Lines K = lines("K");
        const Lines due{{dot(q, K[0]), dot(q, K[1]), dot(q, K[2])},
                        over(printed[0], 2),
                        softmax(printed[1]).last(),
                        times(printed[2], lines("V"))};
        Line faulty;
        for (int step = 0; step < 4; ++step)
            if (!std::ranges::equal(due[step], printed[step],
                                    [](double a, double b) { return std::abs(a - b) < 0.01; }))
                faulty << step;
        return {faulty, attend({q}, K, lines("V")).last()};
    }
    Lines codeBug() const {
        const QStringList meant{"Q, K, V = X @ Wq, X @ Wk, X @ Wv",
                                "= Q @ K.T",
                                "scores / " + QString::number(std::sqrt(number("width"))),
                                "np.indices(scores.shape)",
                                "column > row",
                                "= -np.inf",
                                "np.exp(scores)",
                                "axis=1, keepdims=True)",
                                "weights @ V"};
        Line faulty;
        for (int i = 0; i < meant.size(); ++i)
            if (!given["code"][i].toString().endsWith(meant[i]))
                faulty << i;
        return {faulty};
    }
    Lines twoHeads() const {
        const Lines a = attend({line("q")}, lines("K"), lines("V"), 0, 2),
                    b = attend({line("q")}, lines("K"), lines("V"), 2, 2);
        return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
    }
    Lines whichHead() const {
        const QString habit = given["habit"].toString();
        Line means;
        for (const char* head : {"head0", "head1", "head2"}) {
            Line picked;
            for (int t = habit == "previous" ? 1 : 0; t < 4; ++t)
                picked << lines(head)[t][habit == "previous" ? t - 1 : habit == "self" ? t : 0];
            means << r(total(picked) / static_cast<double>(picked.size()));
        }
        return {means, {topOf(means)}};
    }
    Lines position() const {
        const Line angles{number("position"), r(number("position") / std::sqrt(number("base")))};
        const double unit = errs("degrees") ? std::numbers::pi / 180 : 1;
        Line waves;
        for (const double angle : angles)
            waves << r(std::sin(angle * unit)) << r(std::cos(angle * unit));
        return {angles, waves, plus(waves, line("x"))};
    }
    Lines rope() const {
        const auto turn = [&](const Line& pair, double position) {
            const double angle = position * number("degrees") * std::numbers::pi / 180;
            const double c = r(std::cos(angle)), s = r(std::sin(angle));
            return Line{dot(pair, {c, -s}), dot(pair, {s, c})};
        };
        const Line q = turn(line("q"), number("query_position")), k = turn(line("k"), number("key_position"));
        return {q, k, {dot(q, k)}};
    }
    Lines layerNorm() const {
        const Line sum = plus(line("x"), line("update"));
        const Line centred = plus(sum, Line(4, -total(sum) / 4));
        const double variance = r(dot(centred, centred) / (errs("n − 1") ? 3 : 4));
        return {sum, {total(sum) / 4, variance}, over(centred, r(std::sqrt(variance)))};
    }
    Lines feedForward() const {
        const Line before = plus(times(line("x"), lines("W1")), line("b1"));
        const Line after = each(before, [&](double x) { return errs("no relu") ? x : std::max(0.0, x); });
        return {before, after, plus(times(after, lines("W2")), line("b2"))};
    }
    Lines parameters() const {
        const double d = number("width"), hidden = number("hidden"), bias = errs("no bias") ? 0 : 1;
        const double attention = 4 * (d + bias) * d, network = (d + bias) * hidden + (hidden + bias) * d;
        return {{attention}, {network}, {4 * d}, {number("layers") * (attention + network + 4 * d)}};
    }
    Lines masked() const {
        const int t = given["position"].toInt();
        Line scores = lines("scores")[t];
        for (int later = t + 1; later < 4 && !errs("no mask"); ++later)
            scores[later] = errs("mask of 0") ? 0 : -HUGE_VAL;
        return softmax(scores);
    }
    Lines shapes() const {
        const double n = number("tokens"), d = number("width"), share = d / number("heads");
        return {{n, share}, {n, n}, {n, share}, {n, d}};
    }
    Lines temperature() const {
        const Line scores =
            over(line("logits"), errs("times T") ? 1 / number("temperature") : number("temperature"));
        return Lines{scores} + softmax(scores);
    }
    Lines cache() const {
        const double one = 2 * number("heads") * number("head_width");
        return {{one}, {one * number("layers") * number("tokens")}};
    }
    Lines sharedCache() const {
        const double keyHeads = number("heads") / number("group");
        const double one = 2 * keyHeads * number("head_width") * number("layers");
        return {{keyHeads}, {one}, {2 * one * number("tokens")}};
    }
    Lines window() const {
        double all = 0, kept = 0, reach = 1;
        for (int seen = 1; seen <= given["tokens"].toInt(); ++seen) {
            all += seen;
            kept += std::min<double>(seen, number("window"));
        }
        for (int layer = 0; layer < given["layers"].toInt(); ++layer)
            reach += number("window") - 1;
        return {{all}, {kept}, {reach}};
    }
    Lines runningSoftmax() const {
        const Line s = line("scores"), v = line("values");
        const double before = std::max(s[0], s[1]), after = std::ranges::max(s);
        const Line first = each(s.mid(0, 2), [&](double x) { return std::exp(x - before); });
        const Line second = each(s.mid(2), [&](double x) { return std::exp(x - after); });
        const Line kept{total(first), dot(first, v.mid(0, 2))};
        const double factor = r(std::exp(before - after));
        const Line last = plus(over(kept, 1 / factor), {total(second), dot(second, v.mid(2))});
        return {kept, {factor}, last, {r(last[1] / last[0])}};
    }
    Lines patches() const {
        const double area = number("patch") * number("patch"),
                     tokens = number("width") * number("height") / area + 1;
        return {{3 * area}, {tokens}, {tokens * tokens}};
    }
    Lines patchEmbedding() const {
        const int patch = given["patch"].toInt(), top = patch < 2 ? 0 : 2, left = patch % 2 * 2;
        const Line pixels = lines("picture")[top].mid(left, 2) + lines("picture")[top + 1].mid(left, 2);
        const Line embedding = times(pixels, lines("W"));
        return {pixels, embedding, plus(embedding, lines("positions")[patch])};
    }
    Lines topP() const {
        Line kept = line("probabilities");
        double count = 0, sum = 0, drawn = 0;
        for (double& share : kept) {
            share = sum < number("top_p") ? share : 0;
            count += share > 0 ? 1 : 0;
            sum += share;
        }
        kept = over(kept, sum);
        for (int i = 1; i < kept.size(); ++i)
            drawn += total(kept.mid(0, i)) <= number("number") ? 1 : 0;
        return {{count}, kept, {drawn}};
    }
    Lines rmsNorm() const {
        const Line x = line("x"), gain = line("gain");
        const double meanSquare = r(dot(x, x) / 4), root = r(std::sqrt(meanSquare));
        Line result = over(x, root);
        for (int i = 0; i < result.size(); ++i)
            result[i] = r(result[i] * gain[i]);
        return {{meanSquare}, {root}, result};
    }
    Lines loss() const {
        const QStringList tokens = given["tokens"].toVariant().toStringList();
        Line losses;
        for (const Line& row : lines("probabilities"))
            losses << r(-std::log(row[tokens.indexOf(given["answers"][losses.size()].toString())]));
        return {losses, {total(losses) / 3}};
    }
    Lines gradientStep() const {
        const Line probabilities = softmax(line("b")).last();
        Line gradient = probabilities;
        gradient[given["right"].toInt()] -= 1;
        return {probabilities, gradient, plus(line("b"), over(gradient, -1 / number("rate")))};
    }
    Lines induction() const {
        QStringList text = given["text"].toVariant().toStringList();
        const QString last = text.takeLast();
        const qsizetype read = text.indexOf(last) + 1;
        const auto place = std::ranges::count_if(text, [&](const QString& one) { return one < text[read]; });
        return {{static_cast<double>(text.size() - 1)},
                {static_cast<double>(read)},
                {static_cast<double>(place)}};
    }
    Lines contribution() const {
        Line added = line("weights");
        for (int j = 0; j < added.size(); ++j)
            added[j] *= line("values")[j];
        return {added, {total(added)}, {topOf(added)}};
    }
    Lines softmaxRow() const { return softmax(line("scores")); }
    Lines context() const { return attend({line("q")}, lines("states"), lines("states")); }
    Lines attention() const { return attend(lines("Q"), lines("K"), lines("V")); }
};

} // namespace

QList<QList<double>> Pupil::solve(const QJsonObject& exercise) const {
    static const std::map<QString, Lines (Desk::*)() const> methods{
        {"alignment", &Desk::alignment},
        {"lookup", &Desk::lookup},
        {"cosine", &Desk::cosine},
        {"rnn", &Desk::rnn},
        {"greedy", &Desk::greedy},
        {"softmax", &Desk::softmaxRow},
        {"context", &Desk::context},
        {"projections", &Desk::projections},
        {"attention", &Desk::attention},
        {"bug", &Desk::bug},
        {"shapes", &Desk::shapes},
        {"two-heads", &Desk::twoHeads},
        {"which-head", &Desk::whichHead},
        {"position", &Desk::position},
        {"rope", &Desk::rope},
        {"layer-norm", &Desk::layerNorm},
        {"feed-forward", &Desk::feedForward},
        {"parameters", &Desk::parameters},
        {"masked", &Desk::masked},
        {"temperature", &Desk::temperature},
        {"cache", &Desk::cache},
        {"shared-cache", &Desk::sharedCache},
        {"window", &Desk::window},
        {"running-softmax", &Desk::runningSoftmax},
        {"patches", &Desk::patches},
        {"patch-embedding", &Desk::patchEmbedding},
        {"top-p", &Desk::topP},
        {"rms-norm", &Desk::rmsNorm},
        {"loss", &Desk::loss},
        {"gradient-step", &Desk::gradientStep},
        {"induction", &Desk::induction},
        {"contribution", &Desk::contribution},
        {"code-bug", &Desk::codeBug}};
    return std::invoke(methods.at(exercise["kind"].toString()), Desk{*this, exercise["given"].toObject()});
}

} // namespace attnlab::test
