# The alerts that the OpenShift platform ships at critical severity, in current or earlier releases.
version: 2
product: OpenShift
alerts:
  - name: AlertmanagerFailedReload
    meaning: An Alertmanager pod cannot load its configuration, so recent changes to routes and receivers are not in effect.
    check: Read the log of the alertmanager container in the named pod for the setting that it rejects.
  - name: ClusterOperatorDown
    meaning: A cluster operator reports that it is not available. The feature it manages may be out of service, and an update may stall on it.
    check: Read the Available condition of the named ClusterOperator, then the pods and events in its namespaces.
  - name: ClusterVersionOperatorDown
    meaning: Prometheus cannot reach the cluster version operator. If it is not running, nothing applies the release's manifests or moves an update forward.
    check: Read the state, log and events of its pod in openshift-cluster-version.
  - name: etcdDatabaseQuotaLowSpace
    meaning: An etcd member's database is close to its size quota. When it reaches the quota, etcd refuses writes and the cluster cannot be changed.
    check: Compare each member's database size with the size in use to tell fragmentation from real data. Check which kinds of object are the most numerous.
  - name: etcdGRPCRequestsSlow
    meaning: The slowest 1% of requests to an etcd member are taking too long, which delays the API calls that wait on them.
    check: Check the member's disk latency, the CPU load of its node and the round-trip time to its peers.
  - name: etcdHighFsyncDurations
    meaning: An etcd member waits too long for its write-ahead log to reach the disk. At critical severity, the slowest 1% of syncs take more than a second.
    check: Look for slow fdatasync warnings in the member's log. Check the latency and I/O limits of its disk, and what else writes to it.
  - name: etcdHighNumberOfFailedGRPCRequests
    meaning: A large share of one kind of request to an etcd member ends in an error.
    check: Note the method and the member that the alert names, then look in that member's log for timeouts, elections and quota errors.
  - name: etcdInsufficientMembers
    meaning: Fewer than a majority of etcd members are reachable and have a leader. Without a majority, the API cannot store changes and most reads fail too.
    check: Check which control plane machines are running and whether they can reach each other, then read each member's log.
  - name: etcdMembersDown
    meaning: At least one etcd member cannot be reached by Prometheus or by its peers. In a cluster of three, losing a second member loses quorum.
    check: Find the member in openshift-etcd and read its log. Check whether its node is down or is rebooting for an update.
  - name: etcdNoLeader
    meaning: An etcd member knows of no leader, so it cannot accept writes.
    check: Check whether one member or all of them report this. Look in their logs for repeated elections, unreachable peers and slow disks.
  - name: etcdSignerCAExpirationCritical
    meaning: A certificate authority that signs etcd's certificates expires in less than a year. Connections that rely on it fail once it expires.
    check: Read the expiry date of the signer that the alert names, and look for certificate rotation errors in the etcd operator's log.
  - name: ExtremelyHighIndividualControlPlaneCPU
    meaning: A control plane node has used more than 90% of its CPU for a long time, which can slow etcd and the API server.
    check: Find the busiest pods on that node, and check whether it carries the load of another control plane node that is down.
  - name: ExtremelyHighIndividualControlPlaneMemory
    meaning: A control plane node has used more than 90% of its memory for a long time, so the kernel may start to kill processes.
    check: Find the pods that use the most memory on that node, and look for containers that ended as OOMKilled.
  - name: HAProxyDown
    meaning: A router pod reports that its HAProxy process is not answering, so routes may fail through that pod.
    check: Read the log and events of the named pod in openshift-ingress, and the conditions of its IngressController.
  - name: KubeAPIDown
    meaning: Prometheus cannot reach any Kubernetes API server. Either all of them are down or monitoring has lost its path to them.
    check: Check whether the API answers other clients. Read the state and logs of the pods in openshift-kube-apiserver and openshift-etcd.
  - name: KubeAPIErrorBudgetBurn
    meaning: Far more API requests are failing or running slowly than the API server's availability target allows.
    check: Look for slow disk writes in the etcd logs, and for timeouts and failing webhooks in the kube-apiserver logs. Check the load on the control plane nodes.
  - name: KubeControllerManagerDown
    meaning: Prometheus cannot reach any kube-controller-manager. If none is running, workloads are not scaled and lost pods are not replaced.
    check: Read the conditions of the kube-controller-manager ClusterOperator and the pod logs in openshift-kube-controller-manager.
  - name: KubeletDown
    meaning: Prometheus cannot read metrics from the kubelet of any node. If the nodes are Ready, the fault more likely lies between monitoring and the kubelets.
    check: Check the Ready condition of the nodes, then read the scrape errors of the kubelet targets in Prometheus.
  - name: KubePersistentVolumeFillingUp
    meaning: A persistent volume in a platform namespace is running out of space. At critical severity, less than 3% is free.
    check: Find the pod that mounts the named claim, and compare the claim's size with how much data that pod is set to keep.
  - name: KubePersistentVolumeInodesFillingUp
    meaning: A persistent volume in a platform namespace is running out of inodes, which new files need even when space is left. At critical severity, less than 3% are free.
    check: Find the pod that mounts the named claim, and look on the volume for directories with very many small files.
  - name: KubeSchedulerDown
    meaning: Prometheus cannot reach any scheduler. If none is running, new pods stay Pending.
    check: Read the conditions of the kube-scheduler ClusterOperator and the pod logs in openshift-kube-scheduler.
  - name: MachineAPIOperatorDown
    meaning: Prometheus cannot reach the machine API operator, which keeps the machine controllers deployed.
    check: Read the state, log and events of the machine-api-operator pod in openshift-machine-api.
  - name: MachineAPIOperatorMetricsCollectionFailing
    meaning: The machine API operator cannot gather its metrics about machines, so other machine alerts may stay silent when they should fire.
    check: Look in the log of the machine-api-operator pod in openshift-machine-api for errors in listing Machines or MachineSets.
  - name: MachineWithNoRunningPhase
    meaning: A Machine has stayed in a phase other than Running for longer than expected.
    check: Read the phase, error message and events of the named Machine, and the machine controller's log in openshift-machine-api.
  - name: MachineWithoutValidNode
    meaning: A Machine has no matching Node, so its host either never joined the cluster or has been removed from it.
    check: Read the status of the named Machine, look for pending certificate signing requests, and read the host's console log.
  - name: MCDRebootError
    meaning: The machine config daemon tried to reboot a node and failed, which can hold up the update of its pool.
    check: Read the log of the machine-config-daemon pod on the named node, and that node's journal at the time of the attempt.
  - name: NodeClockNotSynchronising
    meaning: A node's clock is not following a time source. As it drifts, certificate checks can fail and log times stop matching other nodes.
    check: Read the chronyd journal and the output of `chronyc sources` on the node to see whether its time servers answer.
  - name: NodeFileDescriptorLimit
    meaning: A node is close to the kernel's limit on open files. At critical severity, more than 90% of the limit is in use.
    check: Read /proc/sys/fs/file-nr on the node, and find the processes that hold the most open files.
  - name: NodeFilesystemAlmostOutOfFiles
    meaning: A writable filesystem on a node has few inodes left, and no file can be created once they are gone. At critical severity, less than 3% are free.
    check: Run `df -i` on the node for the named mount point, and find the directories that hold the most files.
  - name: NodeFilesystemAlmostOutOfSpace
    meaning: A writable filesystem on a node is nearly full. At critical severity, less than 3% of its space is free.
    check: Check the node for the DiskPressure condition, and measure what takes the space under the named mount point.
  - name: NodeFilesystemFilesFillingUp
    meaning: A filesystem on a node is low on inodes and keeps losing them. At critical severity, the trend uses them up within four hours.
    check: Find which directory under the named mount point is gaining files, and which pod or service writes there.
  - name: NodeFilesystemSpaceFillingUp
    meaning: A filesystem on a node is low on space and keeps losing it. At critical severity, the trend fills it within four hours.
    check: Find what is growing under the named mount point, starting with logs, container images and emptyDir volumes.
  - name: NodeRAIDDegraded
    meaning: A software RAID array on a node has fewer active disks than it should, so another disk failure may lose data.
    check: Read /proc/mdstat on the node to find the missing disk, and look for its errors in the kernel log.
  - name: NoOvnClusterManagerLeader
    meaning: No OVN-Kubernetes cluster manager holds the leader's lease. Running pods should keep their network, but network changes wait.
    check: Read the leases in openshift-ovn-kubernetes, and look in the cluster manager's log for failed elections or API errors.
  - name: NoOvnMasterLeader
    meaning: No ovnkube-master pod is acting as leader, so network changes, such as those for new pods, are not applied.
    check: Look in the ovnkube-master logs in openshift-ovn-kubernetes for failed elections or API errors.
  - name: NorthboundStale
    meaning: OVN-Kubernetes has stopped refreshing its timestamp in the northbound database, which suggests that network changes do not reach OVN.
    check: Look for database connection errors in the logs of the ovnkube and nbdb containers in openshift-ovn-kubernetes.
  - name: NoRunningOvnControlPlane
    meaning: Prometheus cannot reach any ovnkube-control-plane pod. If none is running, changes to the cluster network are not applied.
    check: Read the state, logs and events of those pods in openshift-ovn-kubernetes, and check that the control plane nodes are Ready.
  - name: NoRunningOvnMaster
    meaning: Prometheus cannot reach any ovnkube-master pod. If none is running, new pods get no network.
    check: Read the state, logs and events of those pods in openshift-ovn-kubernetes, and check that the control plane nodes are Ready.
  - name: OVNKubernetesNorthboundDatabaseClusterIDError
    meaning: The servers of the OVN northbound database disagree on which cluster they belong to, so they may hold different data.
    check: Compare the cluster ID of each nbdb container in openshift-ovn-kubernetes, and read the log of the one that differs.
  - name: OVNKubernetesNorthboundDatabaseLeaderError
    meaning: None of the servers of the OVN northbound database is the leader, so it cannot accept changes.
    check: Check that most nbdb containers in openshift-ovn-kubernetes are running, and look in their logs for failed elections and unreachable peers.
  - name: OVNKubernetesNorthboundDatabaseMultipleLeadersError
    meaning: More than one server of the OVN northbound database claims to lead, so the servers may have split into separate groups.
    check: Compare the role and term in the log of each nbdb container in openshift-ovn-kubernetes, and check the network between the control plane nodes.
  - name: OVNKubernetesSouthboundDatabaseClusterIDError
    meaning: The servers of the OVN southbound database disagree on which cluster they belong to, so they may hold different data.
    check: Compare the cluster ID of each sbdb container in openshift-ovn-kubernetes, and read the log of the one that differs.
  - name: OVNKubernetesSouthboundDatabaseLeaderError
    meaning: None of the servers of the OVN southbound database is the leader, so it cannot accept changes.
    check: Check that most sbdb containers in openshift-ovn-kubernetes are running, and look in their logs for failed elections and unreachable peers.
  - name: OVNKubernetesSouthboundDatabaseMultipleLeadersError
    meaning: More than one server of the OVN southbound database claims to lead, so the servers may have split into separate groups.
    check: Compare the role and term in the log of each sbdb container in openshift-ovn-kubernetes, and check the network between the control plane nodes.
  - name: PodDisruptionBudgetLimit
    meaning: A workload has fewer healthy pods than its disruption budget requires. Evictions of its healthy pods are refused, which can block a node drain.
    check: Read the status of the named PodDisruptionBudget, and find out why the pods it selects are missing or not ready.
  - name: PrometheusTargetSyncFailure
    meaning: Prometheus could not set up some scrape targets because their configuration is invalid, so their metrics are missing.
    check: Find the scrape pool that the log of the named Prometheus pod complains about, then read the ServiceMonitor, PodMonitor or Probe behind it.
  - name: SouthboundStale
    meaning: The OVN southbound database is more than two minutes behind the northbound one, so network changes reach the nodes late or never.
    check: Read the logs of the northd and sbdb containers in openshift-ovn-kubernetes, and check how much CPU northd uses.
  - name: ThanosNoRuleEvaluations
    meaning: Thanos Ruler has loaded rules but is not running them, so alerts for user workloads may not fire.
    check: Read the state and logs of the thanos-ruler pods in openshift-user-workload-monitoring.
  - name: ThanosRuleHighRuleEvaluationFailures
    meaning: More than 5% of Thanos Ruler's rule evaluations fail, so some alerts and recorded series for user workloads are missing.
    check: Find the failing rules in the logs of the thanos-ruler pods in openshift-user-workload-monitoring, and check that Thanos Querier is ready.
  - name: ThanosRuleQueueIsDroppingAlerts
    meaning: Thanos Ruler is discarding alerts from its outgoing queue, so some notifications for user workloads are lost.
    check: Read the logs of the thanos-ruler pods in openshift-user-workload-monitoring, and look for a rule that fires very many alerts at once.
  - name: ThanosRuleSenderIsFailingAlerts
    meaning: Thanos Ruler cannot deliver alerts to Alertmanager, so nobody is notified of them.
    check: Look for delivery errors in the logs of the thanos-ruler pods in openshift-user-workload-monitoring, and check that the Alertmanager pods are ready.
