#include "core/model/classifier_head.h"

#include "core/trace/row_steps.h"

namespace attnlab {
namespace {

Site poolForClasses(Pass& pass, Site last, bool withMean) {
    return pass.record({last.kind, Stage::Pooled}, pooledForClasses(pass[last], withMean),
                       recipe::Pooled{last});
}

} // namespace

Tensor ClassifierHead::weightOf(Site site) const {
    if (site == Site{Kind::Encoder, Stage::ClassHidden} && hidden)
        return hidden->weight;
    return site == Site{Kind::Encoder, Stage::ClassLogits} ? output.weight : Tensor();
}

void classify(Pass& pass, const ClassifierHead& head, const Classes& classes, Site last) {
    Site x = classes.perToken ? last : poolForClasses(pass, last, head.withMean);
    if (head.hidden)
        x = pass.linear({x.kind, Stage::ClassHidden}, x, *head.hidden, head.activation);
    x = pass.linear({x.kind, Stage::ClassLogits}, x, head.output);
    const Site probabilities{x.kind, Stage::ClassProbabilities};
    if (classes.scoring == Classes::Scoring::Softmax)
        pass.record(probabilities, probabilitiesOf(pass[x], 1), recipe::Softmax{x});
    else if (classes.scoring == Classes::Scoring::Sigmoid)
        pass.record(probabilities, activate(pass[x], Nonlinearity::Sigmoid),
                    recipe::Activated{x, Nonlinearity::Sigmoid});
}

} // namespace attnlab
