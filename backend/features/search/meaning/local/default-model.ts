/** One revision, with the SHA-256 of each file, so that neither the hub nor a mirror can give another. */
export const DEFAULT_MODEL = {
  name: 'ibm-granite/granite-embedding-107m-multilingual',
  revision: 'd6cffd338414d6a1c1f5decfad5fec62eebc90d5',
  megabytes: 225,
  files: {
    'config.json': 'aa3b6a5d1d6efeacdb844fb8ba773556463af2195003ad5e70a6f014d11be9cf',
    'tokenizer.json': '7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78',
    'tokenizer_config.json': '740c9d63e16f34a7915b4c2be299db105d1fd2e6753f2a981769a353f8902280',
    '1_Pooling/config.json': '7fae3727656cff4a760964a58f1e4b31695c97c75d2e26346df32a87d494bbca',
    'model.safetensors': 'ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283',
  },
};
