#include "core/error.h"
#include "core/io/files.h"
#include "tests/fuzz/target.h"

#include <QCoreApplication>

#include <array>
#include <cstdint>
#include <fstream>
#include <iostream>

namespace attnlab::fuzz {
namespace {

const std::array targets{&safetensors, &npy,  &table, &json,   &tokenizer,
                         &text,        &chat, &model, &attend, &lecture};

bool accepts(const Target& target, std::string_view input) {
    try {
        target.run(input);
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace
} // namespace attnlab::fuzz

#ifdef ATTNLAB_LIBFUZZER

namespace {
const attnlab::fuzz::Target* chosenTarget = nullptr;
}

/// `fuzzer --NAME CORPUS…` adds the seeds to the corpus and fuzzes; `fuzzer --NAME FILE` runs one input.
/// Without a name, it lists the names. libFuzzer ignores arguments that start with two dashes.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    using namespace attnlab::fuzz;
    static int nameOnly = 1;
    static const QCoreApplication findsLanguagePacks(nameOnly, *argv);
    for (const Target* target : targets)
        if (*argc > 2 && (*argv)[1] == "--" + std::string(target->name))
            chosenTarget = target;
    if (!chosenTarget) {
        for (const Target* target : targets)
            std::cout << target->name << '\n';
        std::exit(*argc > 1 ? 2 : 0);
    }
    int number = 0;
    if (const std::filesystem::path corpus = (*argv)[2]; is_directory(corpus))
        for (const std::string& seed : chosenTarget->seeds())
            std::ofstream(corpus / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    attnlab::fuzz::accepts(*chosenTarget, {reinterpret_cast<const char*>(data), size});
    return 0;
}

#else

/// A target that refused its seeds would fuzz only the first check. A few of the fixtures are bad on purpose.
int main(int argc, char** argv) {
    using namespace attnlab::fuzz;
    const QCoreApplication findsLanguagePacks(argc, argv);
    for (const Target* target : targets) {
        const Inputs seeds = target->seeds();
        std::size_t accepted = 0;
        for (const std::string& seed : seeds)
            accepted += accepts(*target, seed) ? 1 : 0;
        std::cout << target->name << ": " << accepted << " of " << seeds.size() << " seeds accepted"
                  << std::endl;
        require(4 * accepted > 3 * seeds.size(), "most seeds are accepted");
    }
}

#endif
