#include "ui/lessons/training/descent.h"

#include "core/model/network.h"
#include "ui/lessons/training/controls.h"
#include "ui/lessons/training/parts.h"
#include "ui/library/library.h"
#include "ui/library/runs.h"

#include <cmath>

namespace attnlab::lessons::training {

double Prediction::probability() const {
    return trace->row({Kind::Decoder, Stage::Probabilities}, row)(right.id);
}

double Prediction::loss() const {
    return -logProbabilityOf(trace->row({Kind::Decoder, Stage::Logits}, row), right.id, 1);
}

std::vector<RankedBar> Prediction::bars(Page& page, int count, const QColor& colour) const {
    std::vector<Candidate> likeliest = trace->candidates(row, count);
    if (std::ranges::none_of(likeliest, [&](const Candidate& one) { return one.token.id == right.id; }))
        likeliest.back() = {right, static_cast<float>(probability())};
    std::vector<RankedBar> result;
    for (const auto& [token, share] : likeliest) {
        const bool isRight = token.id == right.id;
        result.push_back({shortLabel(labelOf(token)), share,
                          share < 0.1 && isRight ? QString::number(share, 'g', 3) : formatNumber(share, 2),
                          isRight ? colour : page.theme().muted, isRight,
                          pinOf(probabilityOf(page, trace, row, token.id), 0, 0)});
    }
    return result;
}

Prediction predictionOf(const Page& page, const Reversing& reversing, int step, int place) {
    const ModelPtr model = reversing.run->modelAt(step, page.stop());
    const Example& example = reversing.example();
    return {rememberedRun(model, readingRequest(example), page.stop()), example.given - 1 + place,
            model->targetTokenizer().token(example.tokens[example.given + place])};
}

int unsurePlace(const Page& page, const Reversing& reversing) {
    Vector distances(digits);
    for (int place = 0; place < digits; ++place)
        distances(place) = static_cast<float>(
            std::abs(predictionOf(page, reversing, reversing.partWay(), place).probability() - 0.25));
    int best = 0;
    distances.minCoeff(&best);
    return best;
}

Descent descentOf(const Page& page, const Reversing& reversing, double rate) {
    return remembered(keyOf(reversing.run, rate), [&] {
        Example one = reversing.example();
        one.given += unsurePlace(page, reversing);
        one.tokens.resize(one.given + 1);
        Trainer trainer = *reversing.run->trainerAt(reversing.partWay(), page.stop());
        std::vector<Parameter> parameters = trainer.parameters();
        trainer.stepOn({&one, 1}, page.stop());
        const std::vector<Matrix>& gradients = trainer.gradients();
        const auto steepest = std::ranges::max_element(
            gradients, {}, [](const Matrix& slopes) { return slopes.cwiseAbs().maxCoeff(); });
        int row = 0, column = 0;
        steepest->cwiseAbs().maxCoeff(&row, &column);
        Parameter& parameter = parameters[steepest - gradients.begin()];

        Descent descent{QString("%1[%2, %3]").arg(asText(parameter.name)).arg(row).arg(column),
                        (*steepest)(row, column)};
        float& number = parameter.value(row, column);
        const double start = number;
        const auto pointAt = [&](double value) {
            number = static_cast<float>(value);
            trainer.setParameters(parameters);
            return QPointF(value, trainer.evaluate({&one, 1}, page.stop()).loss);
        };
        descent.before = pointAt(start);
        descent.after = pointAt(start - rate * descent.gradient);
        constexpr int pieces = 40;
        const double longestStep = -controls::rate.range.high * descent.gradient;
        for (int i = 0; i <= pieces; ++i)
            descent.slice << pointAt(start + longestStep * std::lerp(-0.25, 1.05, 1.0 * i / pieces));
        std::ranges::sort(descent.slice, {}, &QPointF::x);
        return descent;
    });
}

void drawDescent(Plane& plane, const Descent& descent) {
    const Theme& theme = plane.theme();
    const double reach = std::min(0.12 * (descent.slice.last().x() - descent.slice.first().x()),
                                  0.7 * descent.before.y() / std::abs(descent.gradient));
    const QPointF along(reach, reach * descent.gradient), corner(descent.after.x(), descent.before.y());
    plane.line({descent.before - along, descent.before + along}, {.stroke = theme.changed, .width = 4});
    plane.arrow(descent.before, corner, {.stroke = rightColour(theme), .width = 4});
    plane.line({corner, descent.after}, {.stroke = rightColour(theme), .width = 2, .dashed = true});
    plane.dot(descent.before, theme.text, 9);
    plane.dot(descent.after, rightColour(theme), 9);
}

} // namespace attnlab::lessons::training
