#include "tests/fuzz/target.h"

#include <QGuiApplication>

#include <array>
#include <cstdint>
#include <fstream>
#include <iostream>

namespace attnlab::fuzz {
namespace {

const std::array targets{&safetensors, &npy,         &table,        &json,     &tokenizer,   &text,
                         &chat,        &model,       &attend,       &lecture,  &copiedScene, &savedFigure,
                         &corpusFile,  &pairsFile,   &markdownFile, &ownSlide, &formula,     &typedValue,
                         &pastedCells, &pictureFile, &packFolder,   &hubAnswer};

/// For the fonts, and to find the language packs.
void startQt(char** argv) {
    static int nameOnly = 1;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    new QGuiApplication(nameOnly, argv); // It outlives every static that holds a font.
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
    startQt(*argv);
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

extern "C" const char* __lsan_default_suppressions() {
    return "leak:libfontconfig";
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    attnlab::fuzz::accepts([&] { chosenTarget->run({reinterpret_cast<const char*>(data), size}); });
    return 0;
}

#else

/// A target that refused its seeds would fuzz only the first check. A few of the fixtures are bad on purpose.
int main(int, char** argv) {
    using namespace attnlab::fuzz;
    startQt(argv);
    for (const Target* target : targets) {
        const Inputs seeds = target->seeds();
        std::size_t accepted = 0;
        for (const std::string& seed : seeds)
            accepted += accepts([&] { target->run(seed); }) ? 1 : 0;
        std::cout << target->name << ": " << accepted << " of " << seeds.size() << " seeds accepted"
                  << std::endl;
        require(4 * accepted > 3 * seeds.size(), "most seeds are accepted");
    }
}

#endif
