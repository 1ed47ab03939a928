// Written by training/list_settings.py from transformers 5.27.1.

#include "core/families/settings.h"

#include <map>

namespace attnlab {

SettingNames settingsReadByTransformers(std::string_view subject) {
    static const std::map<std::string_view, SettingNames> names{
        {"bert",
         "add_cross_attention architectures attention_probs_dropout_prob attn_implementation auto_map "
         "bos_token_id chunk_size_feed_forward classifier_dropout decoder dtype embedding_size eos_token_id "
         "fusion_config generator gguf_file gradient_checkpointing head_dim hidden_act hidden_dropout_prob "
         "hidden_size id2label initializer_range intermediate_size is_causal is_decoder is_encoder_decoder "
         "label2id layer_norm_eps layer_types max_position_embeddings mtp_layer_types num_attention_heads "
         "num_hidden_layers original_max_position_embeddings output_cross_attentions output_hidden_states "
         "pad_token_id per_layer_config problem_type quantization_config return_dict rope_parameters "
         "rope_scaling rope_theta sliding_window text_config tie_word_embeddings transformers_version "
         "transformers_weights type_vocab_size use_cache vision_aspect_ratio vision_feature_layer "
         "vision_feature_select_strategy vocab_size"},
        {"distilbert",
         "activation architectures attention_dropout attn_implementation auto_map bos_token_id "
         "chunk_size_feed_forward decoder dim dropout dtype eos_token_id fusion_config generator gguf_file "
         "gradient_checkpointing head_dim hidden_dim hidden_size id2label initializer_range is_causal "
         "is_encoder_decoder label2id layer_types max_position_embeddings mtp_layer_types n_heads n_layers "
         "num_attention_heads num_hidden_layers original_max_position_embeddings output_hidden_states "
         "pad_token_id per_layer_config problem_type qa_dropout quantization_config return_dict "
         "rope_parameters rope_scaling rope_theta seq_classif_dropout sinusoidal_pos_embds sliding_window "
         "text_config tie_word_embeddings transformers_version transformers_weights vision_aspect_ratio "
         "vision_feature_layer vision_feature_select_strategy vocab_size"},
        {"gpt2",
         "activation_function add_cross_attention architectures attention_chunk_size attn_implementation "
         "attn_pdrop auto_map bos_token_id chunk_size_feed_forward classifier_dropout decoder dtype "
         "embd_pdrop eos_token_id fusion_config generator gguf_file gradient_checkpointing head_dim "
         "hidden_dropout hidden_size id2label initializer_range is_causal is_encoder_decoder "
         "kv_sharing_modes label2id layer_norm_epsilon layer_types max_position_embeddings mtp_layer_types "
         "n_embd n_head n_inner n_layer n_positions num_attention_heads num_hidden_layers "
         "original_max_position_embeddings output_cross_attentions output_hidden_states pad_token_id "
         "per_layer_config problem_type quantization_config reorder_and_upcast_attn resid_pdrop return_dict "
         "rope_parameters rope_scaling rope_theta scale_attn_by_inverse_layer_idx scale_attn_weights "
         "sliding_window summary_activation summary_first_dropout summary_last_dropout "
         "summary_proj_to_labels summary_type summary_use_proj text_config tie_word_embeddings "
         "transformers_version transformers_weights use_cache vision_aspect_ratio vision_feature_layer "
         "vision_feature_select_strategy vocab_size"},
        {"llama",
         "architectures attention_bias attention_chunk_size attention_dropout attn_implementation auto_map "
         "bos_token_id chunk_size_feed_forward decoder dtype eos_token_id fusion_config generator gguf_file "
         "gradient_checkpointing head_dim hidden_act hidden_size id2label initializer_range "
         "intermediate_size is_causal is_encoder_decoder kv_sharing_modes label2id layer_types "
         "max_position_embeddings mlp_bias mtp_layer_types num_attention_heads num_hidden_layers "
         "num_key_value_heads original_max_position_embeddings output_hidden_states pad_token_id "
         "partial_rotary_factor per_layer_config pretraining_tp problem_type quantization_config return_dict "
         "rms_norm_eps rope_parameters rope_scaling rope_theta sliding_window text_config "
         "tie_word_embeddings transformers_version transformers_weights use_cache vision_aspect_ratio "
         "vision_feature_layer vision_feature_select_strategy vocab_size"},
        {"qwen2",
         "architectures attention_dropout attn_implementation auto_map bos_token_id chunk_size_feed_forward "
         "decoder dtype eos_token_id fusion_config generator gguf_file gradient_checkpointing head_dim "
         "hidden_act hidden_size id2label initializer_range intermediate_size is_causal is_encoder_decoder "
         "kv_sharing_modes label2id layer_types max_position_embeddings max_window_layers mlp_layer_types "
         "mtp_layer_types num_attention_heads num_hidden_layers num_key_value_heads "
         "original_max_position_embeddings output_hidden_states pad_token_id partial_rotary_factor "
         "per_layer_config problem_type quantization_config return_dict rms_norm_eps rope_parameters "
         "rope_scaling rope_theta sliding_window text_config tie_word_embeddings transformers_version "
         "transformers_weights use_cache use_sliding_window vision_aspect_ratio vision_feature_layer "
         "vision_feature_select_strategy vocab_size"},
        {"roberta",
         "add_cross_attention architectures attention_probs_dropout_prob attn_implementation auto_map "
         "bos_token_id chunk_size_feed_forward classifier_dropout decoder dtype embedding_size eos_token_id "
         "fusion_config generator gguf_file gradient_checkpointing head_dim hidden_act hidden_dropout_prob "
         "hidden_size id2label initializer_range intermediate_size is_causal is_decoder is_encoder_decoder "
         "label2id layer_norm_eps layer_types max_position_embeddings mtp_layer_types num_attention_heads "
         "num_hidden_layers original_max_position_embeddings output_cross_attentions output_hidden_states "
         "pad_token_id per_layer_config problem_type quantization_config return_dict rope_parameters "
         "rope_scaling rope_theta sliding_window text_config tie_word_embeddings transformers_version "
         "transformers_weights type_vocab_size use_cache vision_aspect_ratio vision_feature_layer "
         "vision_feature_select_strategy vocab_size"},
        {"t5", "architectures attention_chunk_size attn_implementation auto_map chunk_size_feed_forward "
               "classifier_dropout d_ff d_kv d_model decoder dense_act_fn dropout_rate dtype eos_token_id "
               "feed_forward_proj fusion_config generator gguf_file gradient_checkpointing head_dim "
               "hidden_size id2label init_std initializer_factor initializer_range is_causal is_decoder "
               "is_encoder_decoder is_gated_act kv_sharing_modes label2id layer_norm_epsilon layer_types "
               "max_position_embeddings mtp_layer_types num_attention_heads num_decoder_layers num_heads "
               "num_hidden_layers num_layers original_max_position_embeddings output_cross_attentions "
               "output_hidden_states pad_token_id per_layer_config problem_type quantization_config "
               "relative_attention_max_distance relative_attention_num_buckets return_dict rope_parameters "
               "rope_scaling rope_theta scale_decoder_outputs sliding_window start_token_id text_config "
               "tie_word_embeddings transformers_version transformers_weights use_cache vision_aspect_ratio "
               "vision_feature_layer vision_feature_select_strategy vocab_size"},
        {"bart",
         "activation_dropout activation_function architectures attention_chunk_size attention_dropout "
         "attn_implementation auto_map bos_token_id chunk_size_feed_forward classifier_dropout d_model "
         "decoder decoder_attention_heads decoder_ffn_dim decoder_layerdrop decoder_layers "
         "decoder_start_token_id dropout dtype encoder_attention_heads encoder_ffn_dim encoder_layerdrop "
         "encoder_layers eos_token_id ffn_dim forced_eos_token_id fusion_config generator gguf_file "
         "gradient_checkpointing head_dim hidden_size id2label init_std initializer_range is_causal "
         "is_decoder is_encoder_decoder kv_sharing_modes label2id layer_types layerdrop "
         "max_position_embeddings mtp_layer_types num_attention_heads num_hidden_layers "
         "original_max_position_embeddings output_cross_attentions output_hidden_states pad_token_id "
         "per_layer_config problem_type quantization_config return_dict rope_parameters rope_scaling "
         "rope_theta scale_embedding sliding_window start_token_id text_config tie_word_embeddings "
         "transformers_version transformers_weights use_cache vision_aspect_ratio vision_feature_layer "
         "vision_feature_select_strategy vocab_size"},
        {"gemma3",
         "architectures attention_bias attention_dropout attn_implementation attn_logit_softcapping auto_map "
         "bos_token_id chunk_size_feed_forward decoder dtype eos_token_id final_logit_softcapping "
         "fusion_config generator gguf_file gradient_checkpointing head_dim hidden_activation hidden_size "
         "id2label image_token_id initializer_range intermediate_size is_causal is_encoder_decoder "
         "kv_sharing_modes label2id layer_types max_position_embeddings mlp_layer_types mm_tokens_per_image "
         "mtp_layer_types num_attention_heads num_hidden_layers num_key_value_heads "
         "original_max_position_embeddings output_hidden_states pad_token_id partial_rotary_factor "
         "per_layer_config problem_type quantization_config query_pre_attn_scalar return_dict rms_norm_eps "
         "rope_parameters rope_scaling rope_theta sliding_window text_config tie_word_embeddings "
         "transformers_version transformers_weights use_bidirectional_attention use_cache "
         "vision_aspect_ratio vision_config vision_feature_layer vision_feature_select_strategy vocab_size"},
        {"gpt-neox",
         "architectures attention_bias attention_chunk_size attention_dropout attn_implementation auto_map "
         "bos_token_id chunk_size_feed_forward classifier_dropout decoder dtype eos_token_id fusion_config "
         "generator gguf_file gradient_checkpointing head_dim hidden_act hidden_dropout hidden_size id2label "
         "initializer_range intermediate_size is_causal is_decoder is_encoder_decoder kv_sharing_modes "
         "label2id layer_norm_eps layer_types max_position_embeddings mtp_layer_types num_attention_heads "
         "num_hidden_layers original_max_position_embeddings output_hidden_states pad_token_id "
         "partial_rotary_factor per_layer_config problem_type quantization_config return_dict "
         "rope_parameters rope_scaling rope_theta sliding_window text_config tie_word_embeddings "
         "transformers_version transformers_weights use_cache use_parallel_residual vision_aspect_ratio "
         "vision_feature_layer vision_feature_select_strategy vocab_size"},
        {"marian",
         "activation_dropout activation_function architectures attention_chunk_size attention_dropout "
         "attn_implementation auto_map bos_token_id chunk_size_feed_forward d_model decoder "
         "decoder_attention_heads decoder_ffn_dim decoder_layerdrop decoder_layers decoder_start_token_id "
         "decoder_vocab_size dropout dtype encoder_attention_heads encoder_ffn_dim encoder_layerdrop "
         "encoder_layers eos_token_id ffn_dim forced_eos_token_id fusion_config generator gguf_file "
         "gradient_checkpointing head_dim hidden_size id2label init_std initializer_range is_causal "
         "is_decoder is_encoder_decoder kv_sharing_modes label2id layer_types layerdrop "
         "max_position_embeddings mtp_layer_types num_attention_heads num_hidden_layers "
         "original_max_position_embeddings output_cross_attentions output_hidden_states pad_token_id "
         "per_layer_config problem_type quantization_config return_dict rope_parameters rope_scaling "
         "rope_theta scale_embedding share_encoder_decoder_embeddings sliding_window start_token_id "
         "text_config tie_word_embeddings transformers_version transformers_weights use_cache "
         "vision_aspect_ratio vision_feature_layer vision_feature_select_strategy vocab_size"},
        {"mpnet",
         "architectures attention_probs_dropout_prob attn_implementation auto_map bos_token_id "
         "chunk_size_feed_forward decoder dtype embedding_size eos_token_id fusion_config generator "
         "gguf_file head_dim hidden_act hidden_dropout_prob hidden_size id2label initializer_range "
         "intermediate_size is_encoder_decoder label2id layer_norm_eps layer_types max_position_embeddings "
         "mtp_layer_types num_attention_heads num_hidden_layers original_max_position_embeddings "
         "output_hidden_states pad_token_id per_layer_config problem_type quantization_config "
         "relative_attention_num_buckets return_dict rope_parameters rope_scaling rope_theta sliding_window "
         "text_config tie_word_embeddings transformers_version transformers_weights vocab_size"},
        {"qwen3", "architectures attention_bias attention_dropout attn_implementation auto_map bos_token_id "
                  "chunk_size_feed_forward decoder dtype eos_token_id fusion_config generator gguf_file "
                  "gradient_checkpointing head_dim hidden_act hidden_size id2label initializer_range "
                  "intermediate_size is_causal is_encoder_decoder kv_sharing_modes label2id layer_types "
                  "max_position_embeddings max_window_layers mlp_layer_types mtp_layer_types "
                  "num_attention_heads num_heads num_hidden_layers num_key_value_heads "
                  "original_max_position_embeddings output_hidden_states pad_token_id partial_rotary_factor "
                  "per_layer_config problem_type quantization_config return_dict rms_norm_eps "
                  "rope_parameters rope_scaling rope_theta sliding_window text_config tie_word_embeddings "
                  "transformers_version transformers_weights use_cache use_sliding_window "
                  "vision_aspect_ratio vision_feature_layer vision_feature_select_strategy vocab_size"},
        {"dinov2",
         "apply_layernorm architectures attention_probs_dropout_prob attn_implementation auto_map "
         "chunk_size_feed_forward decoder drop_path_rate dtype fusion_config generator gguf_file "
         "gradient_checkpointing head_dim hidden_act hidden_dropout_prob hidden_size id2label image_size "
         "initializer_range is_causal is_encoder_decoder label2id layer_norm_eps layer_types "
         "layerscale_value mlp_ratio mtp_layer_types num_attention_heads num_channels num_hidden_layers "
         "original_max_position_embeddings output_hidden_states patch_size per_layer_config problem_type "
         "qkv_bias quantization_config reshape_hidden_states return_dict rope_parameters rope_scaling "
         "rope_theta sliding_window stage_names text_config tie_word_embeddings transformers_version "
         "transformers_weights use_mask_token use_swiglu_ffn vision_aspect_ratio vision_feature_layer "
         "vision_feature_select_strategy vocab_size"},
        {"vit",
         "architectures attention_probs_dropout_prob attn_implementation auto_map chunk_size_feed_forward "
         "decoder dtype encoder_stride fusion_config generator gguf_file gradient_checkpointing head_dim "
         "hidden_act hidden_dropout_prob hidden_size id2label image_size initializer_range intermediate_size "
         "is_causal is_encoder_decoder label2id layer_norm_eps layer_types mtp_layer_types "
         "num_attention_heads num_channels num_hidden_layers original_max_position_embeddings "
         "output_hidden_states patch_size per_layer_config pooler_act pooler_output_size problem_type "
         "qkv_bias quantization_config return_dict rope_parameters rope_scaling rope_theta sliding_window "
         "text_config tie_word_embeddings transformers_version transformers_weights vision_aspect_ratio "
         "vision_feature_layer vision_feature_select_strategy vocab_size"},
        {"generation",
         "assistant_confidence_threshold assistant_early_exit assistant_ensemble_weight assistant_lookbehind "
         "bad_words_ids begin_suppress_tokens bos_token_id cache_config cache_implementation compile_config "
         "constraints continuous_batching_config decoder_start_token_id disable_compile diversity_penalty "
         "do_sample dola_layers early_stopping encoder_no_repeat_ngram_size encoder_repetition_penalty "
         "eos_token_id epsilon_cutoff eta_cutoff exponential_decay_length_penalty force_words_ids "
         "forced_bos_token_id forced_eos_token_id guidance_scale is_assistant length_penalty low_memory "
         "max_cache_len max_length max_matching_ngram_size max_new_tokens max_time min_length min_new_tokens "
         "min_p no_repeat_ngram_size num_assistant_tokens num_assistant_tokens_schedule num_beam_groups "
         "num_beams num_return_sequences output_attentions output_hidden_states output_logits output_scores "
         "pad_token_id penalty_alpha prefill_chunk_size prompt_lookup_num_tokens remove_invalid_values "
         "renormalize_logits repetition_penalty return_dict_in_generate sequence_bias speculation_type "
         "stop_strings suppress_tokens target_lookbehind temperature token_healing top_h top_k top_p "
         "transformers_version typical_p use_cache use_mtp watermarking_config"},
    };
    return names.at(subject);
}

} // namespace attnlab
