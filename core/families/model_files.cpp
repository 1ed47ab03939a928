#include "core/families/model_files.h"

#include "core/io/files.h"

#include <algorithm>

namespace attnlab {

ModelFiles modelFilesIn(const std::filesystem::path& folder) {
    // Not every file: a training run may be writing its log beside them.
    static constexpr std::string_view endings[] = {"config.json",
                                                   ".safetensors",
                                                   ".safetensors.index.json",
                                                   "tokenizer.json",
                                                   "chat_template.jinja",
                                                   "added_tokens.json",
                                                   "special_tokens_map.json",
                                                   "vocab.json",
                                                   "vocab.txt",
                                                   "merges.txt",
                                                   "spiece.model",
                                                   "sentencepiece.bpe.model",
                                                   ".spm",
                                                   ".vocab"};
    ModelFiles files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = pathText(entry->path().filename());
        if (std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); }))
            files[entry->path()] = identityOf(entry->path());
    }
    return files;
}

} // namespace attnlab
