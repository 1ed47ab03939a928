#include "core/math/recurrent.h"
#include "core/trace/gradients/backward_pass.h"

namespace attnlab {

// A state is read by the layers above it, and by the next token's cell. So the tokens go last to first.
void BackwardPass::backThroughTime(Kind kind, const recipe::Recurrence& recurrence) {
    const Gru& gru = recurrence.gru;
    const auto stageOf = [](Vector GruStep::*part) {
        return part == &GruStep::reset       ? Stage::ResetGate
               : part == &GruStep::update    ? Stage::UpdateGate
               : part == &GruStep::candidate ? Stage::CandidateState
                                             : Stage::State;
    };
    const auto parts = {&GruStep::reset, &GruStep::update, &GruStep::candidate, &GruStep::state};
    std::map<Stage, Matrix> fromAbove;
    for (const auto part : parts)
        fromAbove[stageOf(part)] = take({kind, stageOf(part)});

    const Matrix& states = (*this)[{kind, Stage::State}];
    Matrix before = Matrix::Zero(states.rows(), states.cols());
    before.bottomRows(states.rows() - 1) = states.topRows(states.rows() - 1);
    if (recurrence.handover)
        before.topRows(1) = (*this)[*recurrence.handover];
    const Matrix xW = project((*this)[recurrence.input], {recurrence.input, gru.input});
    const Matrix hU = project(before, {{kind, Stage::State}, gru.state});

    Matrix dxW(xW.rows(), xW.cols());
    Vector dState = Vector::Zero(states.cols());
    for (auto t = static_cast<int>(states.rows()) - 1; t >= 0; --t) {
        GruStep step;
        for (const auto part : parts)
            step.*part = (*this)[{kind, stageOf(part)}].row(t);
        const auto complete = [&](Vector GruStep::*part, Vector& gradient) {
            const Site site{kind, stageOf(part)};
            gradient += fromAbove.at(site.stage).row(t);
            report(site, gradient, t);
            backThroughPatches(tape_.patchesOf(site), gradient, t);
        };
        const GruGradients d = gruCellBackward(xW.row(t), hU.row(t), before.row(t), step, dState, complete);
        dxW.row(t) = d.xW;
        dState = d.h + backThroughLinear(gru.state, d.hU);
    }
    add(recurrence.input, backThroughLinear(gru.input, std::move(dxW)));
    if (recurrence.handover)
        add(*recurrence.handover, dState);
}

} // namespace attnlab
