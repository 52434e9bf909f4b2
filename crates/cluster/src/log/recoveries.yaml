# Errors, each with the later line that shows that the same thing succeeded. Only pairs that share no verb
# are listed: "failed to connect" and "connected" need no entry. The patterns are read as in vocabulary.yaml.
- error: 'retrieving (?:resource|lease) lock|initially creating le|failed to update (?:lock|lease)|failed to renew lease'
  success: 'successfully acquired lease'
  upstream: kubernetes/client-go:tools/leaderelection/leaderelection.go
  sample:
    error: 'error retrieving resource lock shop/till-lock: connection refused'
    success: 'successfully acquired lease shop/till-lock'
- error: 'Still waiting for the Kubernetes API|API not up yet'
  success: '^API \S+ up|Kube API Initialized'
  upstream: openshift/installer:cmd/openshift-install/create.go
  sample:
    error: 'Still waiting for the Kubernetes API: connection refused'
    success: 'API v1.31.2 up'
- error: 'client certificate.* (?:is|has) expired|No valid client certificate is found'
  success: 'Certificate rotation detected'
  upstream: kubernetes/kubernetes:pkg/kubelet/certificate/transport.go
  sample:
    error: 'The currently active client certificate has expired'
    success: 'Certificate rotation detected, shutting down client connections to start using new credentials'
- error: 'GET error: |GET result: [A-Z][a-z]'
  success: 'GET result: OK'
  upstream: coreos/ignition:internal/resource/http.go
  sample:
    error: 'GET result: Internal Server Error'
    success: 'GET result: OK'
- error: 'Unable to reach \S+ https endpoint|is currently unreachable'
  success: 'Success while trying to reach'
  upstream: openshift/installer:data/data/bootstrap/files/usr/local/bin/bootstrap-verify-api-server-urls.sh
  sample:
    error: 'Unable to validate. https://api-int.lab.example:6443/version is currently unreachable.'
    success: 'Success while trying to reach API_INT_URL''s https endpoint at https://api-int.lab.example:6443/version'
- error: 'error when (?:evicting|waiting for) pod'
  success: 'Evicted pod '
  upstream: openshift/machine-config-operator:pkg/controller/drain/drain_controller.go
  sample:
    error: 'error when waiting for pod "till-0" in namespace "shop" to terminate: context deadline exceeded'
    success: 'node w-1: Evicted pod shop/till-0'
- error: 'Drain failed|drain exceeded timeout|error when (?:evicting|waiting for) pod'
  success: 'operation successful; applying completion annotation|Successful drain took'
  upstream: openshift/machine-config-operator:pkg/controller/drain/drain_controller.go
  sample:
    error: 'node w-1: Drain failed. Waiting 1 minute then retrying.'
    success: 'node w-1: operation successful; applying completion annotation'
- error: 'lost leader|etcdserver: no leader'
  success: 'elected leader'
  upstream: etcd-io/raft:node.go
  sample:
    error: 'etcdserver: no leader'
    success: 'raft.node: 9a1 elected leader 7c2 at term 8'
- error: 'peer became inactive|lost TCP streaming connection'
  success: 'peer became active|established TCP streaming connection'
  upstream: etcd-io/etcd:server/etcdserver/api/rafthttp/peer_status.go
  sample:
    error: 'peer became inactive (message send to peer failed)'
    success: 'peer became active'
- error: 'Host \S+ validation: |following failing validation|Cluster validation: |Agent Rest API'
  success: 'Host is ready to be installed|Cluster is ready for install'
  upstream: openshift/installer:pkg/agent/validations.go
  sample:
    error: 'Host w-1 validation: No connectivity to the majority of hosts in the cluster'
    success: 'Cluster is ready for install'
- error: 'synchronize with any NTP server'
  success: 'Host NTP is synced'
  upstream: openshift/assisted-service:internal/host/validator.go
  sample:
    error: 'Host w-1 validation: Host couldn''t synchronize with any NTP server'
    success: 'Host w-1 validation: Host NTP is synced'
- error: 'nfs: server \S+ not responding'
  success: 'nfs: server \S+ OK'
  upstream: torvalds/linux:net/sunrpc/clnt.c
  sample:
    error: 'nfs: server files.example not responding, still trying'
    success: 'nfs: server files.example OK'
