#include "tests/ui/walk/watchdog.h"

#include "tests/ui/walk/sanitizers.h"

#include <array>
#include <csignal>
#include <cstdio>

#ifdef ATTNLAB_SANITIZER
#include <sanitizer/common_interface_defs.h>
#endif

namespace attnlab::test {
namespace {

constexpr std::array fatalSignals{SIGABRT, SIGSEGV, SIGFPE, SIGILL};
std::array<void (*)(int), fatalSignals.size()> earlierHandlers;
/// Written beforehand, since a signal handler mustn't allocate.
std::array<char, 16384> lastWords;

void printLastWords() {
    std::fputs(lastWords.data(), stderr);
}

void onFatalSignal(int signal) {
    std::fputs("The walk crashed.\n", stderr);
    printLastWords();
#ifdef ATTNLAB_SANITIZER
    __sanitizer_print_stack_trace(); // Last, since it allocates, for which the thread sanitizer stops it.
#endif
    std::_Exit(128 + signal);
}

} // namespace

Watchdog::Watchdog(unsigned seed, int patienceSeconds) : seed_(seed) {
    note("open the window");
    for (std::size_t i = 0; i < fatalSignals.size(); ++i)
        earlierHandlers[i] = std::signal(fatalSignals[i], onFatalSignal);
#ifdef ATTNLAB_SANITIZER
    __sanitizer_set_death_callback(printLastWords);
#endif
    thread_ = std::thread([this, patienceSeconds] {
        while (!finished_) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            if (++idleTicks_ > 10 * patienceSeconds) {
                std::fputs("The walk hangs.\n", stderr);
                printLastWords();
                std::_Exit(1);
            }
        }
    });
}

Watchdog::~Watchdog() {
    finished_ = true;
    thread_.join();
    lastWords[0] = 0;
    for (std::size_t i = 0; i < fatalSignals.size(); ++i)
        std::signal(fatalSignals[i], earlierHandlers[i]);
}

void Watchdog::note(const QString& action) {
    constexpr int kept = 40;
    idleTicks_ = 0;
    actions_ << action.left(130).replace('\n', ' ');
    if (actions_.size() > kept)
        actions_.removeFirst();
    qstrncpy(lastWords.data(), journal().toUtf8().constData(), lastWords.size());
}

QString Watchdog::journal() const {
    return QString("Seed %1. The last actions:\n  ").arg(seed_) + actions_.join("\n  ") + '\n';
}

} // namespace attnlab::test
