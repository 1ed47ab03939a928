#include "core/text/pretrained/load.h"
#include "tests/fuzz/fuzz.h"

/// The input is a folder: a file's name on a line, then its content, with "\n====\n" before the next.
void fuzz(std::string_view input) {
    constexpr std::string_view between = "\n====\n";
    const ScratchFolder folder;
    while (!input.empty()) {
        const std::string_view file = input.substr(0, input.find(between));
        input.remove_prefix(std::min(file.size() + between.size(), input.size()));
        for (const std::string name :
             {"tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json",
              "vocab.json", "merges.txt", "vocab.txt", "spiece.model"})
            if (file.starts_with(name + '\n'))
                folder.write(name, file.substr(name.size() + 1));
    }
    const auto tokenizer = attnlab::loadPretrainedTokenizer(folder.path);
    std::vector<int> ids{-1, tokenizer->size()};
    for (const attnlab::Token& token :
         tokenizer->encodeInput("The  ﬁne cafe\u0301 42\n魑🙂 <mask>[MASK]</s>", "two\xFF"))
        ids.push_back(token.id);
    tokenizer->tokens(ids);
    tokenizer->decode(ids);
}
