#include "ui/lessons/multi_head/worth.h"

#include "core/math/kernels/threads.h"
#include "core/model/effects.h"
#include "core/trace/analysis.h"
#include "ui/library/library.h"

namespace attnlab::lessons::multi_head {

std::vector<Worth> worthOfHeads(const TracePtr& trace, const StopRequested& stop) {
    return remembered(keyOf(trace), [&] {
        std::vector<Head> heads;
        for (const Kind kind : kindsInOrder)
            std::ranges::copy(headsOf(*trace, kind), std::back_inserter(heads));
        // A run of so small a model keeps one core busy, so each core takes a share of the heads.
        std::vector<Worth> all(heads.size());
        const int shares = kernels::threadCount();
        kernels::inParallel(shares, [&](int share) {
            const std::size_t first = heads.size() * share / shares,
                              end = heads.size() * (share + 1) / shares;
            const std::vector<double> effects =
                mutingEffects(*trace, std::span(heads).subspan(first, end - first), stop);
            for (std::size_t i = first; i < end; ++i)
                all[i] = {heads[i], std::exp(effects[i - first])};
        });
        std::ranges::stable_sort(all, {}, &Worth::ratio);
        return all;
    });
}

std::set<Head> endOf(const std::vector<Worth>& ranking, std::size_t count, bool least) {
    std::set<Head> heads;
    for (std::size_t i = 0; i < std::min(count, ranking.size()); ++i)
        heads.insert(ranking[least ? ranking.size() - 1 - i : i].head);
    return heads;
}

Table tableOfWorth(const std::vector<Worth>& ranking) {
    Table table{Matrix(ranking.size(), 1), {}, {i18n("relative change in probability")}};
    for (const Worth& worth : ranking) {
        table.values(table.rowLabels.size(), 0) = static_cast<float>(worth.ratio - 1);
        table.rowLabels << fullName(worth.head);
    }
    return table;
}

QString nameOfKind(Kind kind) {
    return kind == Kind::Encoder   ? i18n("Encoder self-attention")
           : kind == Kind::Decoder ? i18n("Decoder self-attention")
                                   : i18n("Encoder–decoder attention");
}

QString fullName(Head head) {
    return i18n("%1 · layer %2, head %3", nameOfKind(head.kind), head.layer, head.head);
}

} // namespace attnlab::lessons::multi_head
