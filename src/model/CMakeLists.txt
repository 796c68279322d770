redseal_embed(redseal default_model ${PROJECT_SOURCE_DIR}/models/default.json)
