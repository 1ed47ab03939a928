// One model on one example, after training and before.

#include "ui/lessons/training/lesson.h"
#include "ui/lessons/training/reversing.h"

namespace attnlab::lessons::training {
namespace {

void showAttempt(Page& page, const Attempt& attempt) {
    page.show(attemptBands(page, attempt));
    page.setNumbers(attempt.weights(page));
}

} // namespace

void problem(Page& page) {
    const Reversing reversing(page, reversingSettings(page));
    const Attempt attempt(page, reversing.run->modelAt(reversing.lastStep(), page.stop()),
                          reversing.example());
    showAttempt(page, attempt);
    page.setCaption(attempt.rightOnes() == digits && attempt.onMirror() > 0.8
                        ? i18n("This model reverses digits: each output reads just the input that it needs. "
                               "Its attention weights are computed from its parameters. But who chose those?")
                        : i18n("This model tries to reverse digits. Its attention weights are computed from "
                               "its parameters. But who chose those?"));
    page.setNotes(i18n("The model is a decoder with one layer and one head. It reads the digits and “=”, and "
                       "writes the answer token by token. Its attention weights are computed from its "
                       "parameters: the embeddings and the matrices that make queries, keys and values. So "
                       "the question is where those come from. Weights on earlier outputs are not drawn."));
}

void untrained(Page& page) {
    const Reversing reversing(page, reversingSettings(page));
    const ModelPtr model = reversing.run->modelAt(0, page.stop());
    const Attempt attempt(page, model, reversing.example());
    showAttempt(page, attempt);
    page.addFootnote(i18n("shown before its first step"));
    page.setCaption(
        i18n("The same model, before training. Its parameters are small random numbers, so an output spreads "
             "its attention over all the inputs, and what it writes is a blind guess."));
    page.setNotes(
        i18n("It has %1 parameters. Small random matrices give scores near 0, and the softmax of "
             "nearly equal scores is nearly even. They can’t all start at 0: the gradient of the "
             "queries’ matrix is made of the keys, and that of the keys’ of the queries, so neither "
             "would ever move.",
             model->info().parameters));
}

} // namespace attnlab::lessons::training
