// The real catalogue leads to every lesson, which would take longer to compile than to fuzz. A reader asks it
// only whether a step exists, so here any of a lesson or a view does.

#ifdef ATTNLAB_LIBFUZZER

#include "ui/course/catalogue.h"

#include <QRegularExpression>

namespace attnlab {

QStringList courseStepIds() {
    return {"attention/softmax"};
}

const Step& stepNamed(const QString& id) {
    static const QRegularExpression form(R"(\A[a-z2-]+/[a-z-]+\z)");
    static const Step any{};
    if (!id.contains(form))
        throw Error("There is no such step.");
    return any;
}

} // namespace attnlab

#endif
