# The words by which a message is judged when the catalogue does not know it.
#
# Each list is a set of regular expressions, matched in any case and on ASCII. A test holds every sample
# to match its list, and every near miss not to.

# Something went wrong.
failure:
  patterns:
    - '\b(?:errors?\b[: !]|failed|failure|failing|fatal|exception\b|traceback|segfault|core dumped)'
    - '\b(?:cannot|can''t|could not|couldn''t|unable to|denied|refused|forbidden|unauthori[sz]ed|unexpected\b|invalid\b|unsupported)'
    - '\b(?:timed out|i/o timeout|deadline exceeded|unreachable|is not available|server error|bad gateway|dial tcp|x509:)'
    - '\b(?:not found|no such|not permitted|read-only file system|no space left|out of memory|already in use|no route to host|has expired)'
    - '[a-z](?:Degraded|Available): |(?:Available is False|Degraded is True) with'
  samples:
    - 'failed to open the journal'
    - '/bin/prepare: line 4: /data/seed: Read-only file system'
    - 'PolicyDegraded: the profile has no weight'
  near_misses:
    - 'Done loading, keys loaded: 12, keys expired: 3'
    - 'Starting the quota controller'

# These hold a failure's word and report none. They are taken out before a message is judged.
no_failure:
  patterns:
    - '(?:errors?|err|failed|failures?|unreachable|invalid|denied)"?[:=] ?"?(?:0\b|null|<nil>|nil\b|false|none\b|\[\]|\{\}|"|$)'
    - '\b(?:0|no|no more|without|zero) (?:errors?|failed|failures?)\b'
    - '(?:--|[a-z_][/._-])(?:errors?|failed|failure|fatal|invalid|denied)\b[/._=-]?|\b(?:errors?|failed|failure|fatal)[/_-][a-z]'
    - '\bfailure(?:Policy|Threshold|Domains?)\b|#failure=|\b(?:log)?level[ :=]+"?(?:error|fatal)"? *$'
  samples:
    - 'localhost : ok=9 unreachable=0 failed=0'
    - 'synced with 0 errors'
    - 'label failure-domain.example.com/zone'
  near_misses:
    - 'sync failed: 3 errors'

# A reason that a person can act on.
reason:
  patterns:
    - 'permission denied|not permitted|unauthori[sz]ed|forbidden|denied|not allowed'
    - 'no such (?:file|device|host|object|image)|not found|no [a-z]+ [^:]{0,80}(?:be )?found|does not exist|doesn''t exist|\bmissing|undefined|not (?:set|defined|configured|enabled|valid|installed)'
    - 'invalid|must (?:be|not|have|specify)|is required|required value|unsupported|not supported|unknown (?:flag|field|option|command|key)|syntax error|malformed'
    - 'x509|\bexpired|remote error: tls|mismatch|(?:does not|didn''t) match|corrupt|conflict(?:s|ing)|duplicate|incompatible'
    - 'no space|out of memory|read-only|exceed(?:s|ed) (?:the )?(?:quota|limit|max)|quota|insufficient|too (?:many|large|small|long|old)'
    - 'already (?:exists|in use)|file exists|(?:not|is) a directory|exec format error|input/output error|no route to host'
    - 'nil pointer|out of range|segfault|segmentation|cannot (?:parse|unmarshal|allocate|find)|(?:could not|couldn''t|unable to|failed to) (?:find|parse)'
  samples:
    - 'open /etc/widget.yaml: permission denied'
    - 'unknown flag: --colour'
  near_misses:
    - 'the sync failed'

# The error of a client: the fault is at the other end.
client:
  patterns:
    - 'time(?:d )?out|deadline|connection (?:refused|reset|lost)|\bEOF\b|broken pipe|unreachable|unable to reach|unable to handle the request'
    - 'unavailable|not (?:yet )?(?:ready|available)|waiting (?:for|on|to)|replicas?\b|progress|quorum|rolled out|(?:is|are) degraded'
    - '\blease|leader ?election|stopped leading|has been modified|unable to return a response|transport is closing|closed network connection'
  samples:
    - 'dial tcp 192.0.2.1:443: connect: connection refused'
    - 'leaderelection lost'
  near_misses:
    - 'the release has no manifest'

# It passes on that something else failed, whose own error says more.
relayed:
  patterns:
    - 'probe (?:failed|error)'
    - 'unexpected response: 5[0-9][0-9]$|internal server error"?\)?$|bad gateway"?\)?$|status(?: ?code)?[:=]? ?50[0-4]$|an error on the server'
    - '(?:^|failed to [^:]*: )failed to(?: [^:/"0-9]*)?$'
  samples:
    - 'Internal error occurred: unexpected response: 500'
    - 'failed to create cluster: failed to apply the plan'
  near_misses:
    - 'failed to create cluster: the pool is full'

# It says only that something ended or waits, or is the frame that Terraform and Ansible print around an error.
outcome:
  patterns:
    - '^(?:error: )?(?:exit status [0-9]+|ErrImagePull|ImagePullBackOff|CrashLoopBackOff)$|back-?off|context canceled'
    - 'main process exited|failed with result|^failed to start (?u:[^:])*$|^active: failed|\(code=exited, '
    - '^(?:command|run|execution|it) failed$|exit(?:ed|ing)(?: with [a-z ]*[0-9]+)?\.?$|non-zero return code$'
    - '^containers with (?:unready|incomplete) status|^traceback|^working towards|^multiple errors'
    - '^[0-9]+: +[a-z]+ "|^on (?u:[^ ])+ line [0-9]+|^with [a-z_]+\.|^the error appears|errors?(?:\(s\))? occurred:?$|^error: error [a-z ]*:$'
  samples:
    - 'exit status 1'
    - 'Back-off restarting failed container'
    - 'on main.tf line 4, in resource "a" "b":'
  near_misses:
    - 'exit status 1: the disk is full'

# What callers add after the real error.
empty_ending:
  patterns:
    - '(?:[:,.]? *(?:exit (?:status|code):? [0-9]+|retrying\.*|will retry|requeuing|timed out waiting for the condition|%!w\(<nil>\)|<nil>|check extension API servers)|[\]" .:]|,? (?:no new claims to deallocate, )?preemption: (?u:.)*)+$'
  samples:
    - 'open x: permission denied: exit status 1, retrying'
  near_misses:
    - 'retrying the upload'

# A process has died, as its supervisor reports it.
death:
  patterns:
    - 'main process exited, code=(?:exited, status=[1-9]|dumped)|failed with result ''(?:exit-code|core-dump|timeout)''|core dumped'
    - 'exit(?:ed)? (?:with )?(?:status|code):? [1-9][0-9]*$|^application (?:run failed|failed to start)'
  samples:
    - 'widget.service: Main process exited, code=exited, status=1/FAILURE'
  near_misses:
    - 'widget.service: Main process exited, code=exited, status=0/SUCCESS'

# A process was told to stop, so the errors that follow at once come of that.
stop:
  patterns:
    - 'received (?:[a-z]+ )?shutdown (?:request|signal)|received SIG(?:TERM|INT)|SIGTERM received|(?:received|caught) signal:? "?(?:terminated|15)\b'
  samples:
    - 'received fast shutdown request'
    - 'Received SIGTERM or SIGINT signal, shutting down controller.'
  near_misses:
    - 'sending SIGTERM to the child'

# Something worked.
success:
  patterns:
    - '\bsuccess(?:ful(?:ly)?)?\b|\bsucceeded\b'
    - '\b(?:(?:re)?connected|established|acquired|registered|resolved|evicted|pulled|mounted|attached|synced|synchronized|started|created|elected|restored|recovered)\b'
    - '\bis (?:now )?(?:ready|healthy|up|available|reachable|complete|valid)\b|became active|rotation detected|API Initialized|\bup$|\bOK$'
  samples:
    - 'successfully acquired lease shop/lock'
    - 'Connected to the database'
  near_misses:
    - 'connecting to the database'

# The whole job is done, or the server has come up, so no earlier error of it matters.
completion:
  patterns:
    - 'Install complete!|It is now safe to remove the bootstrap|bootkube\.service complete|bootstrap is complete|Cluster installation is complete|Started the (?:OpenShift|MicroShift) cluster'
    - '\bready (?:to accept|for) connections|\bStarted [a-z]+ in [0-9.]+ seconds'
  samples:
    - 'INFO Install complete!'
    - 'INFO cluster bootstrap is complete'
  near_misses:
    - 'INFO Waiting up to 30m0s for bootstrapping to complete...'

# A person wrote it.
prose:
  patterns:
    - '(?:^|\s)(?:i|i''m|i''ve|we|my|our|you|your|please|thanks)\s|\?$|^#+ |^\|.*\|$|^[*-] .*`|^[a-z][^:`]* `[^`]+`'
  samples:
    - 'My update failed yesterday. Any ideas?'
    - 'A missing picture gives `error: cannot open`.'
  near_misses:
    - 'error: cannot open "picture.png"'

# The text is about a cluster.
cluster:
  patterns:
    - 'openshift|\bokd|\bocp|kube|k8s|\boc |\bpods?\b|cluster|coreos|\bcrc\b|\bcri-?o\b|etcd|ignition'
  samples:
    - 'oc get pods'
  near_misses:
    - 'Cuts a picture into map tiles.'
