version: 1
signatures:
  - id: node-noise-container-already-removed
    pattern: 'ContainerStatus .*from runtime service failed.*code = NotFound desc = could not find container|DeleteContainer returned error.*code = NotFound desc = could not find container'
    depth: noise
    title: The kubelet asked about a container that is gone
    meaning: Cleanup ran twice for the same container, and CRI-O had already removed it.
    upstream: cri-o/cri-o:server/container_status.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 log.go:32] "ContainerStatus from runtime service failed" err="rpc error: code = NotFound desc = could not find container \"1f2e3d4c\": container with ID starting with 1f2e3d4c not found: ID does not exist" containerID="1f2e3d4c"'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 log.go:32] "ContainerStatus from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"'

  - id: node-noise-stale-state
    pattern: 'RemoveStaleState: removing container|removeStaleState: removing \(pod '
    depth: noise
    title: The kubelet forgot a finished container
    meaning: The CPU and memory managers log routine cleanup at error level.
    upstream: kubernetes/kubernetes:pkg/kubelet/cm/cpumanager/cpu_manager.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 cpu_manager.go:396] "RemoveStaleState: removing container" podUID="1f2e3d4c" containerName="cart"'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 cpu_manager.go:400] "RemoveStaleState: failed to remove container" podUID="1f2e3d4c"'

  - id: node-noise-cadvisor-watch-race
    pattern: 'Failed to process watch event .*(?:[Ss]tatus 404 returned error|can''t find the container with id)'
    depth: noise
    title: cAdvisor saw a cgroup without a container
    meaning: The cgroup appeared before CRI-O knew the container, or outlived it.
    upstream: google/cadvisor:lib/manager/manager.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: W0312 10:00:00.000000    2140 manager.go:1169] Failed to process watch event {EventType:0 Name:/kubepods.slice/kubepods-burstable.slice/crio-1f2e3d4c.scope WatchSource:0}: Error finding container 1f2e3d4c: Status 404 returned error can''t find the container with id 1f2e3d4c'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: W0312 10:00:00.000000    2140 manager.go:1169] Failed to process watch event {EventType:0 Name:/kubepods.slice/kubepods-burstable.slice/crio-1f2e3d4c.scope WatchSource:0}: inotify_add_watch: no space left on device'

  - id: node-noise-cadvisor-no-stats-yet
    pattern: 'Partial failure issuing cadvisor\.ContainerInfoV2.*unable to find data in memory cache|Error getting data for container \S+ because of race condition'
    depth: noise
    title: cAdvisor has no stats for a container
    meaning: The container had just started or ended when its stats were read.
    upstream: kubernetes/kubernetes:pkg/kubelet/stats/cadvisor_stats_provider.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 cadvisor_stats_provider.go:516] "Partial failure issuing cadvisor.ContainerInfoV2" err="partial failures: [\"/kubepods.slice/kubepods-burstable.slice/crio-1f2e3d4c.scope\": RecentStats: unable to find data in memory cache]"'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 kubelet.go:1570] "Failed to start cAdvisor" err="inotify_init: too many open files"'

  - id: node-noise-cadvisor-cpu-counter
    pattern: 'Could not get instant cpu stats: cumulative stats decrease'
    depth: noise
    title: cAdvisor skipped one CPU sample
    meaning: A CPU counter was lower than in the previous sample, so no rate was computed for it.
    upstream: google/cadvisor:info/v2/conversion.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: W0312 10:00:00.000000    2140 conversion.go:111] Could not get instant cpu stats: cumulative stats decrease'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 kubelet.go:1570] "Failed to start cAdvisor" err="could not detect cpu stats"'

  - id: node-noise-cadvisor-empty-cpuset
    pattern: 'Failed to update stats for container .*cpuset\.(?:cpus|mems) found to be empty'
    depth: noise
    title: cAdvisor read a cgroup with an empty cpuset
    meaning: The cgroup was not fully set up or was being removed. The other stats are still reported.
    upstream: google/cadvisor:lib/manager/container.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: W0312 10:00:00.000000    2140 container.go:586] Failed to update stats for container "/kubepods.slice/kubepods-burstable.slice/crio-1f2e3d4c.scope": /sys/fs/cgroup/cpuset/kubepods.slice/kubepods-burstable.slice/crio-1f2e3d4c.scope/cpuset.cpus found to be empty, continuing to push stats'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: W0312 10:00:00.000000    2140 container.go:586] Failed to update stats for container "/kubepods.slice/kubepods-burstable.slice/crio-1f2e3d4c.scope": too many open files'

  - id: node-noise-pod-log-gone
    pattern: 'Unable to fetch pod log stats.*no such file or directory|failed to collect filesystem stats - rootDiskErr: <nil>, extraDiskErr: could not stat "/var/log/pods/.*no such file or directory'
    depth: noise
    title: The logs of a removed pod could not be measured
    meaning: The log directory was deleted before the stats collector noticed that the pod had gone.
    upstream: google/cadvisor:lib/container/common/fsHandler.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 cadvisor_stats_provider.go:147] "Unable to fetch pod log stats" err="open /var/log/pods/store_cart-0_1f2e3d4c: no such file or directory" pod="store/cart-0"'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 cadvisor_stats_provider.go:147] "Unable to fetch pod log stats" err="open /var/log/pods/store_cart-0_1f2e3d4c: input/output error"'

  - id: node-noise-log-reopen-stopped-container
    pattern: 'ReopenContainerLog .*from runtime service failed.*container is not (?:created or )?running|reopen container log failed.*container is not (?:created or )?running'
    depth: noise
    title: Log rotation met a stopped container
    meaning: The container exited before the kubelet could reopen its log.
    upstream: kubernetes/kubernetes:pkg/kubelet/logs/container_log_manager.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 container_log_manager.go:243] "Container log doesn''t exist, reopen container log failed" err="rpc error: code = Unknown desc = container is not created or running" containerID="1f2e3d4c"'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 container_log_manager.go:243] "Container log doesn''t exist, reopen container log failed" err="no space left on device"'

  - id: node-noise-exec-in-stopping-container
    pattern: 'ExecSync cmd from runtime service failed.*(?:container is not created or running|container is stopping)|Probe errored.*(?:container is not created or running|cannot register an exec PID: container is stopping)'
    depth: noise
    title: A probe ran while its container stopped
    meaning: An exec probe raced with the end of the container. If the container crashed, its own log says why.
    upstream: cri-o/cri-o:server/container_execsync.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 prober.go:104] "Probe errored" err="rpc error: code = Unknown desc = command error: cannot register an exec PID: container is stopping, stdout: , stderr: , exit code -1" probeType="Readiness"'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 prober.go:104] "Probe errored" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"'

  - id: node-noise-quota-disabled
    pattern: 'Failed to clear quota on .*clearQuota called, but quotas disabled'
    depth: noise
    title: There was no filesystem quota to clear
    meaning: The kubelet tries to clear a quota on every emptyDir-backed volume, even when it does not use quotas.
    upstream: kubernetes/kubernetes:pkg/volume/emptydir/empty_dir.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: W0312 10:00:00.000000    2140 empty_dir.go:520] Warning: Failed to clear quota on /var/lib/kubelet/pods/1f2e3d4c/volumes/kubernetes.io~configmap/config: clearQuota called, but quotas disabled'
    near_miss: 'write /data/cart.db: disk quota exceeded'

  - id: node-noise-openshift-feature-gate
    pattern: 'feature_gate\.go:\d+\] (?:unrecognized feature gate: |Setting (?:GA|deprecated) feature gate )'
    depth: noise
    title: A component warns about a feature gate
    meaning: OpenShift passes its whole list of gates to each component, which warns about those it does not know or no longer needs.
    upstream: kubernetes/kubernetes:staging/src/k8s.io/component-base/featuregate/feature_gate.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: W0312 10:00:00.000000    2140 feature_gate.go:330] unrecognized feature gate: GatewayAPI'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 run.go:74] "command failed" err="failed to set feature gates from initial flags-based config: unrecognized feature gate: GatewayAPI"'

  - id: node-noise-deprecated-flag
    pattern: ' has been deprecated, This parameter should be set via the config file'
    depth: noise
    title: The kubelet was started with a deprecated flag
    meaning: The flag comes from the unit that the MCO ships, and it still works.
    upstream: kubernetes/kubernetes:cmd/kubelet/app/options/options.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: Flag --system-reserved has been deprecated, This parameter should be set via the config file specified by the Kubelet''s --config flag.'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 run.go:74] "command failed" err="failed to parse kubelet flag: unknown flag: --container-runtime"'

  - id: node-noise-first-image-gc
    pattern: 'Image garbage collection failed once\. Stats initialization may not have completed yet.*unable to find data in memory cache'
    depth: noise
    title: The first image cleanup ran before stats were ready
    meaning: This happens once at each kubelet start. The next run has the stats.
    upstream: kubernetes/kubernetes:pkg/kubelet/kubelet.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 kubelet.go:1495] "Image garbage collection failed once. Stats initialization may not have completed yet" err="failed to get imageFs info: unable to find data in memory cache"'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 kubelet.go:1490] "Image garbage collection failed multiple times in a row" err="no space left on device"'

  - id: node-noise-kubelet-warming-up
    pattern: 'kipping pod synchronization(?:" err="| - )\[?(?:container runtime status check may not have completed yet(?:, PLEG is not healthy: pleg has yet to be successful)?|PLEG is not healthy: pleg has yet to be successful)\]?(?:"|$)'
    depth: noise
    title: The kubelet is waiting for its first container list
    meaning: Each kubelet logs this in its first seconds, before the first checks of CRI-O have finished.
    upstream: kubernetes/kubernetes:pkg/kubelet/kubelet.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 kubelet.go:2359] "Skipping pod synchronization" err="[container runtime status check may not have completed yet, PLEG is not healthy: pleg has yet to be successful]"'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 kubelet.go:2359] "Skipping pod synchronization" err="[container runtime is down, PLEG is not healthy: pleg has yet to be successful]"'

  - id: node-noise-no-client-cert-at-first-boot
    pattern: 'unable to read existing bootstrap client config.*kubelet-client-current\.pem: no such file or directory'
    depth: noise
    title: A new node has no client certificate yet
    meaning: The kubelet falls back to its bootstrap credentials and files a CSR, as every new node does.
    upstream: kubernetes/kubernetes:pkg/kubelet/certificate/bootstrap/bootstrap.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 bootstrap.go:241] unable to read existing bootstrap client config from /var/lib/kubelet/kubeconfig: invalid configuration: unable to read client-cert /var/lib/kubelet/pki/kubelet-client-current.pem for default-auth due to open /var/lib/kubelet/pki/kubelet-client-current.pem: no such file or directory'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 bootstrap.go:265] part of the existing bootstrap client certificate is expired: 2025-03-01 10:00:00 +0000 UTC'

  - id: node-noise-mirror-pod-exists
    pattern: 'Failed creating a mirror pod.*pods "[^"]+" already exists'
    depth: noise
    title: A static pod's mirror already exists
    meaning: The API object for the static pod was there from an earlier attempt. The pod itself runs either way.
    upstream: kubernetes/kubernetes:pkg/kubelet/kubelet.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 kubelet.go:1929] "Failed creating a mirror pod for" err="pods \"etcd-master-0\" already exists" pod="openshift-etcd/etcd-master-0"'
    near_miss: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 kubelet.go:1929] "Failed creating a mirror pod for" err="pods \"etcd-master-0\" is forbidden: denied by webhook"'

  - id: node-noise-aws-credential-probe
    pattern: 'aws_credentials\.go:\d+\] while getting AWS credentials NoCredentialProviders'
    depth: noise
    title: The kubelet found no AWS credentials for ECR
    meaning: Older kubelets probe for ECR credentials at startup on every platform.
    # In Kubernetes 1.20; the file has since been removed.
    upstream: kubernetes/kubernetes:pkg/credentialprovider/aws/aws_credentials.go
    sample: 'Mar 12 10:00:00 worker-0 kubenswrapper[2140]: E0312 10:00:00.000000    2140 aws_credentials.go:77] while getting AWS credentials NoCredentialProviders: no valid providers in chain. Deprecated.'
    near_miss: 'E0312 10:00:00.000000    2140 controller.go:300] failed to reconcile machine: NoCredentialProviders: no valid providers in chain. Deprecated.'

  - id: node-noise-crio-host-network-sysctl
    pattern: 'Skipping invalid sysctl .*net\.ipv4\.ping_group_range.*not allowed with host net enabled'
    depth: noise
    title: CRI-O skipped a default sysctl for a host-network pod
    meaning: The default ping_group_range applies only to pods with their own network namespace.
    upstream: cri-o/cri-o:server/sandbox_run_linux.go
    sample: 'Mar 12 10:00:00 worker-0 crio[1810]: time="2025-03-12 10:00:00.000000000Z" level=warning msg="Skipping invalid sysctl {net.ipv4.ping_group_range 0 2147483647}: \"net.ipv4.ping_group_range\" not allowed with host net enabled"'
    near_miss: 'Mar 12 10:00:00 worker-0 crio[1810]: time="2025-03-12 10:00:00.000000000Z" level=warning msg="Skipping invalid sysctl {net.core.somaxconn 4096}: \"net.core.somaxconn\" not allowed with host net enabled"'

  - id: node-noise-crio-no-version-file
    pattern: 'whether cri-o should wipe (?:images|containers): .*/crio/version.*no such file or directory'
    depth: noise
    title: CRI-O found no version file from an earlier run
    meaning: The file is absent on first boot, and the one under /var/run after each reboot.
    upstream: cri-o/cri-o:server/server.go
    sample: 'Mar 12 10:00:00 worker-0 crio[1810]: time="2025-03-12 10:00:00.000000000Z" level=warning msg="Error encountered when checking whether cri-o should wipe images: version file /var/lib/crio/version not found: open /var/lib/crio/version: no such file or directory"'
    near_miss: 'Mar 12 10:00:00 worker-0 crio[1810]: time="2025-03-12 10:00:00.000000000Z" level=warning msg="Error encountered when checking whether cri-o should wipe images: open /var/lib/crio/version: input/output error"'

  - id: node-noise-crio-cni-cache-miss
    pattern: 'rror loading cached network config: network "[^"]+" not found in CNI cache'
    depth: noise
    title: CRI-O had no cached network config for a pod
    meaning: The pod never finished network setup or was already torn down. CRI-O uses the config on disk instead.
    upstream: cri-o/cri-o:vendor/github.com/cri-o/ocicni/pkg/ocicni/ocicni.go
    sample: 'Mar 12 10:00:00 worker-0 crio[1810]: time="2025-03-12 10:00:00.000000000Z" level=error msg="Error loading cached network config: network \"multus-cni-network\" not found in CNI cache"'
    near_miss: 'Mar 12 10:00:00 worker-0 crio[1810]: time="2025-03-12 10:00:00.000000000Z" level=error msg="Error adding network: failed to send CNI request"'

  - id: node-noise-crio-process-gone
    pattern: 'Failed to get the status of process with PID \d+: .*no such (?:file or directory|process)'
    depth: noise
    title: A process exited while CRI-O counted zombies
    meaning: CRI-O scans /proc for a metric, and short-lived processes vanish during the scan.
    upstream: cri-o/cri-o:internal/process/defunct_processes.go
    sample: 'Mar 12 10:00:00 worker-0 crio[1810]: time="2025-03-12 10:00:00.000000000Z" level=warning msg="Failed to get the status of process with PID 4100: open /proc/4100/stat: no such file or directory"'
    near_miss: 'Mar 12 10:00:00 worker-0 crio[1810]: time="2025-03-12 10:00:00.000000000Z" level=warning msg="Failed to get the status of process with PID 4100: open /proc/4100/stat: too many open files"'

  - id: node-noise-firstboot-ended-by-reboot
    pattern: 'machine-config-daemon-firstboot\.service: (?:Failed with result ''signal''|Main process exited, code=killed, status=15/TERM)'
    depth: noise
    title: The first-boot service was stopped by its own reboot
    meaning: The service applies the OS update and reboots the node, and the shutdown terminates it.
    upstream: redhat-plumbers/systemd-rhel9:src/core/unit.c
    sample: 'Mar 12 10:00:00 worker-0 systemd[1]: machine-config-daemon-firstboot.service: Failed with result ''signal''.'
    near_miss: 'Mar 12 10:00:00 worker-0 systemd[1]: machine-config-daemon-firstboot.service: Failed with result ''exit-code''.'

  - id: node-noise-systemd-fuse-wants
    pattern: 'sys-module-fuse\.device: Failed to enqueue SYSTEMD_WANTS= job, ignoring'
    depth: noise
    title: The initramfs has no FUSE mount unit
    meaning: A udev rule asks for a unit that exists only in the real root.
    upstream: redhat-plumbers/systemd-rhel9:src/core/device.c
    sample: '[    3.500000] systemd[1]: sys-module-fuse.device: Failed to enqueue SYSTEMD_WANTS= job, ignoring: Unit sys-fs-fuse-connections.mount not found.'
    near_miss: 'Mar 12 10:00:00 worker-0 systemd[1]: Failed to mount FUSE Control File System.'

  - id: node-noise-kernel-driver-support-notice
    pattern: 'Warning: Deprecated Driver is detected: |Warning: Unmaintained driver is detected: '
    depth: noise
    title: The kernel loaded a deprecated driver
    meaning: RHEL kernels announce drivers that a later major release may drop. The driver still works.
    upstream: ctrliq/kernel-src-tree:kernel/rh_messages.h
    sample: '[    6.800000] Warning: Unmaintained driver is detected: ip_tables'
    near_miss: '[    6.800000] Warning: Disabled Hardware is detected: mpt3sas:1000:0072 is no longer enabled in this release.'

  - id: node-noise-kernel-ovs-feature-probe
    pattern: 'Failed to associated timeout policy [`'']ovs_test_tp'''
    depth: noise
    title: Open vSwitch probed a kernel feature
    meaning: Open vSwitch tests for conntrack timeout support with a policy name that does not exist.
    upstream: torvalds/linux:net/openvswitch/conntrack.c
    sample: '[   12.000000] Failed to associated timeout policy `ovs_test_tp'''
    near_miss: '[   12.000000] Failed to associated timeout policy `zone_5_tp'''

  - id: node-noise-kernel-no-mmconfig
    pattern: 'fail to add MMCONFIG information'
    depth: noise
    title: The machine has no extended PCI config space
    meaning: Many virtual chipsets lack it, and their devices work without it.
    upstream: torvalds/linux:arch/x86/pci/acpi.c
    sample: '[    1.700000] acpi PNP0A03:00: fail to add MMCONFIG information, can''t access extended configuration space under this bridge'
    near_miss: '[    1.700000] acpi PNP0A03:00: fail to add MMCONFIG (out of memory)'

  - id: node-noise-mco-no-certs-dir
    pattern: '/etc/docker/certs\.d does not exist yet: .*no such file or directory'
    depth: noise
    title: The MCD found no registry CA directory
    meaning: The MCD looks for old registry CAs before the directory has been created.
    upstream: openshift/machine-config-operator:pkg/daemon/certificate_writer.go
    sample: 'E0312 10:00:00.000000    2140 certificate_writer.go:249] /etc/docker/certs.d does not exist yet: open /etc/docker/certs.d: no such file or directory'
    near_miss: 'E0312 10:00:00.000000    2140 certificate_writer.go:249] /etc/docker/certs.d does not exist yet: open /etc/docker/certs.d: permission denied'

  - id: node-noise-mco-no-merged-secret
    pattern: 'Merged secret file does not exist; defaulting to cluster pull secret'
    depth: noise
    title: The MCD uses the cluster pull secret
    meaning: The merged secret only adds credentials for the internal registry. Release images need only the cluster pull secret.
    upstream: openshift/machine-config-operator:pkg/daemon/image_manager_helper.go
    sample: 'E0312 10:00:00.000000    2140 image_manager_helper.go:133] Merged secret file does not exist; defaulting to cluster pull secret'
    near_miss: 'E0312 10:00:00.000000    2140 image_manager_helper.go:145] Merged secret file could not be validated; defaulting to cluster pull secret invalid character'

  - id: node-noise-mco-skew-unchecked
    pattern: 'Error checking version skew: kube-apiserver does not yet have a version'
    depth: noise
    title: The MCO cannot check kubelet skew yet
    meaning: Early in an install the kube-apiserver operator has not reported a version. The check runs again later.
    # On branch release-4.16.
    upstream: openshift/machine-config-operator:pkg/operator/status.go
    sample: 'E0312 10:00:00.000000    2140 status.go:300] Error checking version skew: kube-apiserver does not yet have a version, kubelet skew status: KubeletSkewUnchecked'
    near_miss: 'One or more nodes have an unsupported kubelet version skew.'

  - id: node-noise-sandbox-already-removed
    pattern: 'Failed to get podSandbox status for container event .*find sandbox: not found'
    depth: noise
    title: containerd reported on a sandbox that it had just removed
    meaning: The event of a pod's removal is sent after its sandbox is gone, so it carries no status.
    upstream: containerd/containerd:internal/cri/server/helpers.go
    sample: 'Mar 12 10:00:00 worker-0 containerd[900]: level=warning msg="Failed to get podSandbox status for container event for sandboxID \"1f2e3d4c\": an error occurred when try to find sandbox: not found. Sending the event with nil podSandboxStatus."'
    near_miss: 'Mar 12 10:00:00 worker-0 containerd[900]: level=warning msg="Failed to get podSandbox status for container event for sandboxID \"1f2e3d4c\": context deadline exceeded. Sending the event with nil podSandboxStatus."'
