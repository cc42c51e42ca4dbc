version: v2
modules:
  - path: src/main/proto
lint:
  use:
    - STANDARD
    - COMMENT_MESSAGE
    - COMMENT_RPC
    - COMMENT_SERVICE
  except:
    # Google's API guidelines differ from buf here: standard methods return the resource itself,
    # and a nested enum's values carry no prefix.
    - ENUM_VALUE_PREFIX
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_RESPONSE_STANDARD_NAME
breaking:
  use:
    - FILE
