#include "core/families/settings.h"

#include <map>
#include <set>
#include <sstream>

namespace attnlab {
namespace {

struct SettingRules {
    SettingNames honoured;
    /// They concern training, speed, a task's head or another family, and change no number of a run.
    SettingNames harmless;
    /// JSON: the one value that each may have. Some are here because transformers 4 acted on them.
    const char* onlyValues = "{}";
};

constexpr SettingRules everyFamily{
    .honoured = "bos_token_id eos_token_id layer_types tie_word_embeddings vocab_size",
    .harmless =
        "architectures attention_dropout attn_implementation chunk_size_feed_forward classifier_dropout "
        "dtype "
        "gradient_checkpointing head_dim id2label initializer_range label2id mlp_layer_types mtp_layer_types "
        "original_max_position_embeddings output_cross_attentions output_hidden_states pad_token_id "
        "problem_type return_dict rope_parameters rope_scaling rope_theta transformers_version use_cache "
        "vision_aspect_ratio vision_feature_layer vision_feature_select_strategy",
    .onlyValues =
        R"({"add_cross_attention": false, "auto_map": {}, "per_layer_config": {}, "pruned_heads": {},
                      "transformers_weights": "model.safetensors"})"};

constexpr SettingRules bertRules{
    .honoured = "hidden_act hidden_size intermediate_size layer_norm_eps max_position_embeddings "
                "num_attention_heads num_hidden_layers type_vocab_size",
    .harmless = "attention_probs_dropout_prob embedding_size hidden_dropout_prob sliding_window",
    .onlyValues = R"({"is_causal": false, "is_decoder": false, "is_encoder_decoder": false,
                      "position_embedding_type": "absolute"})"};

constexpr SettingRules distilBertRules{
    .honoured = "activation dim hidden_dim hidden_size max_position_embeddings n_heads n_layers "
                "num_attention_heads num_hidden_layers",
    // Sinusoids are saved in the checkpoint like learned positions.
    .harmless = "dropout qa_dropout seq_classif_dropout sinusoidal_pos_embds sliding_window",
    .onlyValues = R"({"is_causal": false, "is_encoder_decoder": false})"};

constexpr SettingRules gpt2Rules{
    .honoured = "activation_function hidden_size layer_norm_epsilon max_position_embeddings n_embd n_head "
                "n_inner n_layer n_positions num_attention_heads num_hidden_layers scale_attn_weights",
    .harmless = "attn_pdrop embd_pdrop hidden_dropout reorder_and_upcast_attn resid_pdrop summary_activation "
                "summary_first_dropout summary_last_dropout summary_proj_to_labels summary_type "
                "summary_use_proj",
    .onlyValues = R"({"is_encoder_decoder": false, "scale_attn_by_inverse_layer_idx": false})"};

/// For the families that “attnlab train --no-mask” saves as.
constexpr SettingRules optionalMaskRules{.honoured = "is_causal", .harmless = ""};

constexpr SettingRules llamaRules{
    .honoured = "attention_bias head_dim hidden_act hidden_size intermediate_size max_position_embeddings "
                "mlp_bias num_attention_heads num_hidden_layers num_key_value_heads "
                "original_max_position_embeddings rms_norm_eps rope_parameters rope_scaling rope_theta",
    .harmless = "pretraining_tp",
    .onlyValues = R"({"is_causal": true, "is_encoder_decoder": false, "partial_rotary_factor": 1,
                      "rope_interleaved": false})"};

constexpr SettingRules qwen2Rules{
    .honoured = llamaRules.honoured,
    .harmless = "max_window_layers sliding_window", // Without use_sliding_window.
    .onlyValues = R"({"is_causal": true, "is_encoder_decoder": false, "partial_rotary_factor": 1,
                      "rope_interleaved": false, "use_sliding_window": false})"};

constexpr SettingRules gemma3Rules{
    .honoured =
        "attention_bias head_dim hidden_activation hidden_size intermediate_size max_position_embeddings "
        "num_attention_heads num_hidden_layers num_key_value_heads original_max_position_embeddings "
        "query_pre_attn_scalar rms_norm_eps rope_local_base_freq rope_parameters rope_scaling rope_theta "
        "sliding_window sliding_window_pattern",
    .harmless = "",
    .onlyValues = R"({"is_causal": true, "is_encoder_decoder": false, "partial_rotary_factor": 1,
                      "use_bidirectional_attention": false})"};

constexpr SettingRules gptNeoXRules{
    .honoured =
        "attention_bias hidden_act hidden_size intermediate_size layer_norm_eps max_position_embeddings "
        "num_attention_heads num_hidden_layers partial_rotary_factor rope_parameters rope_scaling "
        "rotary_emb_base rotary_pct use_parallel_residual",
    .harmless = "hidden_dropout is_decoder",
    .onlyValues = R"({"is_causal": true, "is_encoder_decoder": false})"};

constexpr SettingRules mpNetRules{.honoured = "relative_attention_num_buckets", .harmless = ""};

constexpr SettingRules bartRules{
    .honoured =
        "activation_function d_model decoder_attention_heads decoder_ffn_dim decoder_layers "
        "decoder_start_token_id decoder_vocab_size encoder_attention_heads encoder_ffn_dim encoder_layers "
        "forced_eos_token_id hidden_size max_position_embeddings num_attention_heads num_hidden_layers "
        "scale_embedding share_encoder_decoder_embeddings",
    .harmless = "activation_dropout decoder_layerdrop dropout encoder_layerdrop init_std",
    .onlyValues = R"({"is_decoder": false, "is_encoder_decoder": true})"};

constexpr SettingRules t5Rules{
    .honoured = "d_ff d_kv d_model dense_act_fn feed_forward_proj head_dim hidden_size is_gated_act "
                "layer_norm_epsilon num_attention_heads num_decoder_layers num_heads num_hidden_layers "
                "num_layers relative_attention_max_distance relative_attention_num_buckets "
                "scale_decoder_outputs",
    .harmless = "dropout_rate init_std initializer_factor is_decoder is_encoder_decoder "
                "max_position_embeddings start_token_id"};

constexpr SettingRules vitRules{
    .honoured = "head_dim hidden_act hidden_size image_size intermediate_size layer_norm_eps mlp_ratio "
                "num_attention_heads num_channels num_hidden_layers patch_size qkv_bias use_swiglu_ffn",
    // DINOv2's layer scales are saved in the checkpoint, and its backbone's outputs are not shown.
    .harmless = "apply_layernorm attention_probs_dropout_prob drop_path_rate encoder_stride "
                "hidden_dropout_prob layerscale_value pooler_act pooler_output_size reshape_hidden_states "
                "stage_names use_mask_token",
    .onlyValues = R"({"is_causal": false, "is_encoder_decoder": false})"};

constexpr SettingRules generationRules{
    .honoured = "bad_words_ids begin_suppress_tokens bos_token_id decoder_start_token_id eos_token_id "
                "forced_bos_token_id forced_eos_token_id min_length min_new_tokens no_repeat_ngram_size "
                "repetition_penalty suppress_tokens",
    // Decoding is greedy and as long as the user asks, so sampling, beams and lengths have no say.
    .harmless =
        "assistant_confidence_threshold assistant_early_exit assistant_ensemble_weight assistant_lookbehind "
        "cache_config cache_implementation compile_config continuous_batching_config disable_compile "
        "diversity_penalty do_sample early_stopping epsilon_cutoff eta_cutoff is_assistant length_penalty "
        "low_memory max_cache_len max_length max_matching_ngram_size max_new_tokens max_time min_p "
        "num_assistant_tokens num_assistant_tokens_schedule num_beam_groups num_beams num_return_sequences "
        "output_attentions output_hidden_states output_logits output_scores pad_token_id prefill_chunk_size "
        "prompt_lookup_num_tokens remove_invalid_values renormalize_logits return_dict_in_generate "
        "speculation_type target_lookbehind temperature top_h top_k top_p transformers_version typical_p "
        "use_cache use_mtp",
    .onlyValues = R"({"encoder_no_repeat_ngram_size": 0, "encoder_repetition_penalty": 1, "guidance_scale": 1,
                      "penalty_alpha": 0, "token_healing": false})"};

std::vector<std::string> eachSetting(SettingNames names) {
    std::vector<std::string> keys;
    std::istringstream list{std::string(names)};
    for (std::string key; list >> key;)
        keys.push_back(key);
    return keys;
}

} // namespace

void requireKnownSettings(const ModelConfig& config, std::string_view subject) {
    static const std::map<std::string_view, std::vector<SettingRules>> rulesBySubject{
        {"bert", {everyFamily, bertRules}},
        {"distilbert", {everyFamily, distilBertRules}},
        {"gpt2", {everyFamily, gpt2Rules, optionalMaskRules}},
        {"llama", {everyFamily, llamaRules}},
        {"qwen2", {everyFamily, qwen2Rules}},
        {"roberta", {everyFamily, bertRules}},
        {"t5", {everyFamily, t5Rules}},
        {"generation", {generationRules}},
        {"bart", {everyFamily, bartRules}},
        {"gemma3", {everyFamily, gemma3Rules}},
        {"gpt-neox", {everyFamily, gptNeoXRules}},
        {"marian", {everyFamily, bartRules, optionalMaskRules}},
        {"mpnet", {everyFamily, bertRules, mpNetRules}},
        {"qwen3", {everyFamily, qwen2Rules}},
        {"vit", {everyFamily, vitRules}},
        {"dinov2", {everyFamily, vitRules}}};

    std::set<std::string> known;
    for (const SettingRules& rules : rulesBySubject.at(subject)) {
        for (const SettingNames names : {rules.honoured, rules.harmless})
            for (const std::string& key : eachSetting(names))
                known.insert(key);
        const Json onlyValues = Json::parse(rules.onlyValues);
        for (const auto& entry : onlyValues.items()) {
            config.allowOnly(entry.key().c_str(), entry.value());
            known.insert(entry.key());
        }
    }
    for (const std::string& key : eachSetting(settingsReadByTransformers(subject)))
        if (config.has(key.c_str()) && !known.contains(key))
            config.refuse(key.c_str());
}

} // namespace attnlab
