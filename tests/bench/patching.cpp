#include "core/model/resumed/patching.h"
#include "tests/bench/bench.h"
#include "ui/library/models.h"

namespace attnlab::bench {

/// MODEL REPEATS TEXT OTHER ANSWER AGAINST, the last two as ids. Both plain runs are timed too.
QJsonObject timePatching(const QStringList& arguments) {
    const ModelPtr model = openModel(arguments.value(0));
    double check = 0;
    const QJsonArray times = timesOf(arguments.value(1).toInt(), [&] {
        const TracePtr donor = model->run({.text = arguments.value(2).toStdString()});
        const int last = static_cast<int>(donor->queries(Kind::Decoder).size()) - 1;
        const Patching patching(donor, model->run({.text = arguments.value(3).toStdString()}),
                                {last, arguments.value(4).toInt(), arguments.value(5).toInt()});
        check = 0;
        for (const LogitPair& patched : patching.patched(patching.headSwaps(Kind::Decoder)))
            check += std::abs(patching.shareRestored(patched));
    });
    return {{"times", times}, {"check", check}};
}

} // namespace attnlab::bench
