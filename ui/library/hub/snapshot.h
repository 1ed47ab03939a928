#pragma once

#include <QDir>

#include <optional>

namespace attnlab {

/// The files that make a tokenizer, best first. Any one of the sets will do.
inline const QList<QStringList> tokenizerFileSets = {
    {"tokenizer.json"},
    {"vocab.json", "merges.txt"},
    {"vocab.txt"},
    {"spiece.model"},
    {"source.spm", "target.spm", "vocab.json", "target_vocab.json"},
    {"source.spm", "target.spm", "vocab.json"},
    {"sentencepiece.bpe.model"},
    {"preprocessor_config.json"}}; // A model that reads pictures has this in their place.
inline const QString chatTemplateFile = "chat_template.jinja";
inline const QString singleWeightsFile = "model.safetensors";
inline const QString weightsIndexFile = "model.safetensors.index.json";

/// The files that an index spreads the weights over. Throws an Error if one isn't a plain name.
QStringList shardsIn(const QByteArray& index);
/// Empty if it can't be read.
QByteArray smallCachedFile(const QString& path);

/// One commit of a model in the cache. Python fills it file by file, so a file that isn't there may be one
/// that the model lacks, or one that nobody has asked for yet.
class Snapshot {
public:
    Snapshot(QString repository, QString commit)
        : repository_(std::move(repository)), commit_(std::move(commit)) {}
    /// The one that refs/main names.
    static std::optional<Snapshot> ofMain(const QString& repository);

    QString folder() const { return repository_ + "/snapshots/" + commit_; }
    /// The files that a run needs, and those that would change it unless the hub is known to lack them.
    QStringList missingFiles() const;
    /// It has no template, and no record that the hub has none. A run without the template needs neither.
    bool mayLackChatTemplate() const;
    /// Records, as huggingface_hub does, all the files that were asked for in vain.
    void recordAbsent(const QStringList& files) const;

private:
    bool has(const QString& file) const { return QFileInfo::exists(folder() + '/' + file); }
    QString absentFolder() const { return repository_ + "/.no_exist/" + commit_; }
    QStringList unaccountedFor(QStringList files) const;
    QStringList weightFiles() const;
    QStringList influentialFiles() const;
    bool wasFetchedAtOnce() const;

    QString repository_;
    QString commit_;
};

} // namespace attnlab
